select
    product_id,
    week,
    cast(row_number() over since_launch as bigint) as weeks_on_market,
    cast(sum(sum(packs)) over since_launch as bigint) as packs,
    cast(sum(sum(days_of_therapy)) over since_launch as bigint) as days_of_therapy,
    cast(sum(sum(revenue)) over since_launch as decimal(18, 2)) as revenue
from {{ ref('gld_sales__fct_performance') }}
group by product_id, week
window since_launch as (partition by product_id order by week)
