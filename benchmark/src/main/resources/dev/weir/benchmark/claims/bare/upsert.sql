create table week as from delivered('landing/claims-week.csv.gz');

copy (select place from stored('claims/**/*.parquet') semi join week using (claim_id, patient_id, diagnosis_code))
  to 'claims-gone.parquet';

copy week to 'claims-week' (format parquet, partition_by (month), write_bloom_filter false);
