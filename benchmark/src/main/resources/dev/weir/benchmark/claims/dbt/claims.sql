{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['claim_id', 'patient_id', 'diagnosis_code'],
    merge_update_condition='DBT_INTERNAL_SOURCE.updated_at >= DBT_INTERNAL_DEST.updated_at'
) }}

select *, now() as _loaded_at
from read_csv(
    'landing/claims-{{ "week" if is_incremental() else "[0-9]*" }}.csv.gz',
    header = true, auto_detect = false, columns = {
        claim_id: 'varchar', patient_id: 'varchar', diagnosis_code: 'varchar', service_date: 'date',
        practitioner_id: 'bigint', practitioner_role: 'varchar', zip: 'varchar',
        charge: 'decimal(12,2)', payer: 'varchar', place_of_service: 'varchar',
        procedure_code: 'bigint', units: 'bigint', updated_at: 'timestamp'}
)
where practitioner_role = 'RND'
qualify row_number() over (partition by claim_id, patient_id, diagnosis_code order by updated_at desc) = 1
