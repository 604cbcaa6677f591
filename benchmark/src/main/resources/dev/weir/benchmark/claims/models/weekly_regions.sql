select date_trunc('week', service_date)::date as week, left(zip, 3) as region, count(*) as lines, sum(charge) as charged
from {{ ref('claim_lines') }}
group by all
