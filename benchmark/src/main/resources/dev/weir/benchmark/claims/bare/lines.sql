copy (from lines('claims/**/*.parquet')) to 'claim_lines'
  (format parquet, per_thread_output, write_bloom_filter false);

from tested('claim_lines/*.parquet');

create view claim_lines as from 'claim_lines/*.parquet';
