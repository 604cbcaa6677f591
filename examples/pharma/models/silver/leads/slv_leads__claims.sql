{{ config(
    materialized='incremental',
    incremental_strategy='microbatch',
    event_time='service_date',
    batch_size='month',
    begin='2021-09-01',
    partition_by=['month(service_date)']
) }}

select
    claim_id,
    patient_token,
    diagnosis_code,
    npi,
    service_date,
    cast({{ dbt.date_trunc('week', 'service_date') }} as date) as week,
    charge
from {{ ref('brz_leads__claims') }}
