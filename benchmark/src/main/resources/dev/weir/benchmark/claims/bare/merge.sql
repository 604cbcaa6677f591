copy (from lines('claims-week/**/*.parquet')) to 'claim_lines-week' (format parquet, per_thread_output);

from tested('claim_lines-week/*.parquet');

copy (select place from stored('claim_lines/**/*.parquet') semi join 'claim_lines-week/*.parquet' using (line_id))
  to 'claim_lines-gone.parquet';

create view claim_lines as from merged('claim_lines');
