create table claims using iceberg
partitioned by (months(service_date))
tblproperties (
  'format-version' = '2', 'write.merge.mode' = 'merge-on-read', 'write.parquet.compression-codec' = 'snappy')
as select * except (newest), current_timestamp() as _loaded_at
from (
  select *, row_number() over (partition by claim_id, patient_id, diagnosis_code order by updated_at desc) as newest
  from delivered
  where practitioner_role = 'RND')
where newest = 1
