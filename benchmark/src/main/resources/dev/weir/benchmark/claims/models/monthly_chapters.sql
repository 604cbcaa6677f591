select date_trunc('month', service_date)::date as month, chapter, count(*) as lines, sum(charge) as charged
from {{ ref('claim_lines') }}
group by all
