select physicians.npi, physicians.specialty, affiliations.account_id
from {{ ref('brz_leads__physicians') }} as physicians
left join {{ ref('brz_leads__affiliations') }} as affiliations
    on affiliations.npi = physicians.npi and affiliations.is_current
where physicians.is_current
