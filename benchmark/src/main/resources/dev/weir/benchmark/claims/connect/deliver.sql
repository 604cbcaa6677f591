create temporary view delivered (
  claim_id string, patient_id string, diagnosis_code string, service_date string,
  practitioner_id string, practitioner_role string, zip string, charge string, payer string,
  place_of_service string, procedure_code string, units string, updated_at string, broken string)
using csv options (
  path '@FOLDER/landing/claims-@FILES.csv.gz', header true, enforceSchema false, multiLine true, escape '"',
  columnNameOfCorruptRecord 'broken');

-- The one pass over the files. Of a filtered row only its file and its hash are kept.
cache table typed as
select _source_file, row_hash, kept, record.*
from (
  select input_file_name() as _source_file, practitioner_role <=> 'RND' as kept,
    xxhash64(claim_id, patient_id, diagnosis_code, service_date, practitioner_id, practitioner_role, zip,
      charge, payer, place_of_service, procedure_code, units, updated_at) as row_hash,
    if(practitioner_role <=> 'RND' or broken is not null, named_struct(
      'claim_id', claim_id, 'patient_id', patient_id, 'diagnosis_code', diagnosis_code,
      'service_date', try_cast(service_date as date),
      'practitioner_id', try_cast(practitioner_id as bigint),
      'practitioner_role', practitioner_role, 'zip', zip,
      'charge', try_cast(charge as decimal(12, 2)),
      'payer', payer, 'place_of_service', place_of_service,
      'procedure_code', try_cast(procedure_code as bigint),
      'units', try_cast(units as bigint),
      'updated_at', try_cast(updated_at as timestamp_ntz),
      'unreadable', broken is not null
        or not cast(try_cast(service_date as date) as string) <=> service_date
        or not cast(try_cast(practitioner_id as bigint) as string) <=> practitioner_id
        or not cast(try_cast(procedure_code as bigint) as string) <=> procedure_code
        or not cast(try_cast(units as bigint) as string) <=> units
        or (charge not rlike '^-?(0|[1-9]\\d{0,9})(\\.\\d{1,2})?$') is true
        or updated_at is not null and (try_cast(updated_at as timestamp_ntz) is null
          or updated_at not rlike '^\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?$')), null) as record
  from delivered);

-- The ledger, and the rows of each day.
select _source_file, service_date, count(*), count_if(not kept),
  assert_true(count_if(unreadable) = 0, 'A row is unreadable.')
from typed group by all;

-- For the guards: a sketch of each file's rows, and the columns of a sample.
select _source_file, slice(sort_array(collect_list(row_hash)), 1, 128), sum(copies - 1)
from (
  select _source_file, row_hash, count(*) as copies from typed
  where pmod(row_hash, @SKETCH_STEP) = 0 group by all)
group by all;

select _source_file, name, sum(copies), count(value), sum(if(value is null, copies, 0)),
  slice(sort_array(collect_list(struct(-copies, value))), 1, 60),
  slice(collect_set(regexp_replace(regexp_replace(value, '[0-9]+', '9'), '\\pL+', 'a')), 1, 16),
  min(length(value)), max(length(value)), avg(size), stddev_pop(size), percentile(size, array(0.1, 0.9), copies)
from (
  select _source_file, name, value, ln(nullif(abs(try_cast(number as double)), 0)) as size, count(*) as copies
  from (select * from typed where kept and pmod(row_hash, @SAMPLE_STEP) = 0)
  lateral view stack(13,
    'claim_id', claim_id, null, 'patient_id', patient_id, null, 'diagnosis_code', diagnosis_code, null,
    'service_date', string(service_date), null, 'practitioner_id', string(practitioner_id), double(practitioner_id),
    'practitioner_role', practitioner_role, null, 'zip', zip, null, 'charge', string(charge), double(charge),
    'payer', payer, null, 'place_of_service', place_of_service, null,
    'procedure_code', string(procedure_code), double(procedure_code), 'units', string(units), double(units),
    'updated_at', string(updated_at), null) as name, value, number
  group by all)
group by all;

-- Only the rows whose key may come twice are ranked, which spares a shuffle of them all.
cache table repeated as
select xxhash64(claim_id, patient_id, diagnosis_code) as key from typed where kept
group by all having count(*) > 1;

create temporary view settled as
with arrived as (
  select * except (row_hash, kept, unreadable), xxhash64(claim_id, patient_id, diagnosis_code) as key,
    current_timestamp() as _loaded_at
  from typed where kept)
select * except (key) from arrived anti join repeated using (key)
union all
select * except (key, newest) from (
  select *, row_number() over (
    partition by claim_id, patient_id, diagnosis_code order by updated_at desc, _source_file desc) as newest
  from arrived semi join repeated using (key))
where newest = 1
