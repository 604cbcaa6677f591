set preserve_insertion_order = false;

create macro delivered(files) as table
select *, strftime(service_date, '%Y-%m') as month
from read_csv(files, header = true, auto_detect = false, columns = {
  claim_id: 'varchar', patient_id: 'varchar', diagnosis_code: 'varchar', service_date: 'date',
  practitioner_id: 'bigint', practitioner_role: 'varchar', zip: 'varchar',
  charge: 'decimal(12,2)', payer: 'varchar', place_of_service: 'varchar',
  procedure_code: 'bigint', units: 'bigint', updated_at: 'timestamp'})
where practitioner_role = 'RND';

create macro stored(files) as table
select *, (file_index::bigint << 32) + file_row_number as place
from read_parquet(files, hive_partitioning = false);

-- The rows of the first build that the week has not replaced, and the week's.
create macro merged(name) as table
select * exclude (place) from stored(name || '/**/*.parquet')
where place not in (from read_parquet(name || '-gone.parquet'))
union all by name
from read_parquet(name || '-week/**/*.parquet', hive_partitioning = false);

create macro diagnoses() as table
from read_csv('landing/diagnoses.csv', header = true, auto_detect = false,
  columns = {diagnosis_code: 'varchar', description: 'varchar', chapter: 'varchar'});

create macro lines(claims) as table
select claim_id || '/' || patient_id || '/' || diagnosis_code as line_id, claim_id, patient_id,
  diagnosis_code, chapter, service_date, zip, payer, place_of_service, units, charge
from read_parquet(claims, hive_partitioning = false)
left join diagnoses() using (diagnosis_code);

create macro tested(files) as table
select if(
  count(*) = count(distinct hash(line_id)) and bool_and(
    line_id is not null and claim_id is not null and patient_id is not null
    and service_date is not null and charge is not null
    and diagnosis_code in (select diagnosis_code from diagnoses())
    and payer in ('Medicare', 'Medicaid', 'Commercial', 'Self pay')
    and place_of_service in ('office', 'inpatient', 'emergency', 'telehealth')),
  'passed', error('A test failed.'))
from read_parquet(files);
