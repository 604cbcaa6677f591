with weekly as (
    select
        claims.npi,
        claims.week,
        count(distinct claims.claim_id) as claims,
        count(distinct claims.patient_token) as patients,
        cast(sum(claims.charge) as decimal(18, 2)) as charges
    from {{ ref('slv_leads__claims') }} as claims
    join {{ ref('brz_leads__icd_mappings') }} as mappings
        on mappings.diagnosis_code = claims.diagnosis_code
        and {{ valid_on('mappings', 'claims.service_date') }}
    group by all
)

select weekly.npi, weekly.week, affiliations.account_id, weekly.claims, weekly.patients, weekly.charges
from weekly
left join {{ ref('brz_leads__affiliations') }} as affiliations
    on affiliations.npi = weekly.npi and {{ valid_on('affiliations', 'weekly.week') }}
