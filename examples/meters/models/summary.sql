select region, period, sum(m3) as m3
from {{ ref('consumption') }}
group by all
