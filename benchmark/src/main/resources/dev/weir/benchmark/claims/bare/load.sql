copy (from delivered('landing/claims-[0-9]*.csv.gz')) to 'claims'
  (format parquet, partition_by (month), write_bloom_filter false);

select if(count(*) = count(distinct hash(claim_id, patient_id, diagnosis_code)), 'distinct', error('A key repeats.'))
from 'claims/**/*.parquet';
