-- Needs the variables seed and rows. Two lines in a row make one claim.
create macro draw(id, salt, size) as (hash(hash(id, salt), getvariable('seed')) >> 8)::bigint % size;

create macro diagnosis(code) as
  chr(65 + (code % 25)::int) || lpad((code // 25 % 100)::varchar, 2, '0') || '.' || code // 2500;

create macro claims(ids, corrected) as table
select
  'C' || lpad((id // 2)::varchar, 11, '0') as claim_id,
  'P' || lpad(draw(id // 2, 1, getvariable('rows') // 10 + 1)::varchar, 9, '0') as patient_id,
  diagnosis(draw(id // 2, 2, 25000) * 2 + id % 2) as diagnosis_code,
  billed - draw(id // 2, 3, 14)::int as service_date,
  1000000000 + draw(id, 4, 40000) as practitioner_id,
  if(draw(id, 5, 100) < 57, 'RND', ['BIL', 'REF', 'ATT'][1 + draw(id, 6, 3)]) as practitioner_role,
  lpad(draw(id // 2, 7, 30000)::varchar, 5, '0') as zip,
  ((500 + draw(id, 8 + corrected::int, 200000)) * 0.01)::decimal(12, 2) as charge,
  ['Medicare', 'Medicaid', 'Commercial', 'Self pay'][1 + draw(id // 2, 10, 4)] as payer,
  ['office', 'inpatient', 'emergency', 'telehealth'][1 + draw(id // 2, 11, 4)] as place_of_service,
  90000 + draw(id, 12, 900) as procedure_code,
  1 + draw(id, 13, 5) as units,
  if(corrected, date '2026-01-07', billed) + to_seconds(draw(id, 14, 86400)) as updated_at
from (
  select id, date '2022-01-01' + (id // 2 * 2 * 1461 // getvariable('rows'))::int as billed
  from query(ids) as ids(id));

-- The last three months are the last sixteenth of the ids. Each stride has one correction.
create macro corrections(corrected) as table
from claims('
  select getvariable(''rows'') - 1 - range * 46 - draw(range, 15, 46)
  from range(getvariable(''rows'') * 135 // 100000)
  union all
  select range * 6250 + draw(range, 16, 6250) from range(getvariable(''rows'') * 15 // 100000)', corrected);

create macro week() as table
from claims('select getvariable(''rows'') + range from range(getvariable(''rows'') * 35 // 10000)', false)
union all
from corrections(true);

create macro diagnoses() as table
select diagnosis(code) as diagnosis_code, 'Condition ' || code as description,
  'Chapter ' || code % 22 as chapter
from range(50000) as codes(code);
