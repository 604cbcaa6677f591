{{ config(event_time='service_date') }}

select claim_id, patient_id as patient_token, diagnosis_code, npi, service_date, charge
from {{ source('raw', 'claims') }}
