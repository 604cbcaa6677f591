{{ config(materialized='incremental', incremental_strategy='merge', unique_key='line_id') }}

select
    claims.claim_id || '/' || claims.patient_id || '/' || claims.diagnosis_code as line_id,
    claims.claim_id, claims.patient_id, claims.diagnosis_code, diagnoses.chapter,
    claims.service_date, claims.zip, claims.payer, claims.place_of_service,
    claims.units, claims.charge, claims._loaded_at
from {{ source('raw', 'claims') }} as claims
left join {{ source('raw', 'diagnoses') }} as diagnoses using (diagnosis_code)
{% if is_incremental() %}
where claims._loaded_at > (select max(_loaded_at) from {{ this }})
{% endif %}
