create table claims using iceberg partitioned by (months(service_date))
tblproperties ('write.merge.mode' = 'merge-on-read', 'write.parquet.compression-codec' = 'snappy')
as select * from settled;

uncache table typed;

create temporary view listed (diagnosis_code string, description string, chapter string)
using csv options (path '@FOLDER/landing/diagnoses.csv', header true, multiLine true, mode 'failfast');

create table diagnoses using iceberg tblproperties ('write.parquet.compression-codec' = 'snappy')
as select * from listed;

create table claim_lines using iceberg
tblproperties ('write.merge.mode' = 'merge-on-read', 'write.parquet.compression-codec' = 'snappy')
as select claim_id || '/' || patient_id || '/' || diagnosis_code as line_id, claim_id, patient_id,
  diagnosis_code, chapter, service_date, zip, payer, place_of_service, units, charge, _loaded_at
from claims left join diagnoses using (diagnosis_code)
