select region, avg(m3)::decimal(10, 2) as mean_m3
from {{ ref('summary') }}
group by all
