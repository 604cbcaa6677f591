-- The week's rows are then sent to each scan, and no table is shuffled.
set spark.sql.autoBroadcastJoinThreshold = 256m;

cache table week as select * from settled;

merge into claims as stored using week
on stored.claim_id = week.claim_id and stored.patient_id = week.patient_id
  and stored.diagnosis_code = week.diagnosis_code
when matched and week.updated_at >= stored.updated_at then update set *
when not matched then insert *;

cache table lines as
select claim_id || '/' || patient_id || '/' || diagnosis_code as line_id, claim_id, patient_id,
  diagnosis_code, chapter, service_date, zip, payer, place_of_service, units, charge, _loaded_at
from claims left join diagnoses using (diagnosis_code)
where _loaded_at > (select max(_loaded_at) from claim_lines);

merge into claim_lines as stored using lines on stored.line_id = lines.line_id
when matched then update set *
when not matched then insert *;

uncache table lines;

uncache table week;

uncache table typed
