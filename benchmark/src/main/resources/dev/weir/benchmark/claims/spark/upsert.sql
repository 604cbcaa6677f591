merge into claims as stored
using (
  select * except (newest), current_timestamp() as _loaded_at
  from (
    select *, row_number() over (partition by claim_id, patient_id, diagnosis_code order by updated_at desc) as newest
    from delivered
    where practitioner_role = 'RND')
  where newest = 1) as week
on stored.claim_id = week.claim_id
  and stored.patient_id = week.patient_id
  and stored.diagnosis_code = week.diagnosis_code
when matched and week.updated_at >= stored.updated_at then update set *
when not matched then insert *
