with demand as (
    select week, territory_id, product_id, market, is_own, packs, days_of_therapy, revenue
    from {{ ref('slv_sales__demand') }}
),

-- A union and no join, so that a plan or a market counts even where we sold nothing.
measures as (
    select
        demand.week,
        demand.territory_id,
        ours.product_id,
        case when demand.product_id = ours.product_id then demand.packs else 0 end as packs,
        case when demand.product_id = ours.product_id then demand.days_of_therapy else 0 end as own_days,
        demand.days_of_therapy as market_days,
        case when demand.product_id = ours.product_id then demand.revenue else 0 end as revenue,
        0 as budget,
        0 as latest_estimate
    from demand
    join {{ ref('gld_sales__dim_product') }} as ours
        on ours.market = demand.market and ours.is_own and demand.week >= ours.launched_on
    union all
    select
        week, territory_id, product_id, 0, 0, 0, 0,
        case when scenario = 'budget' then revenue else 0 end,
        case when scenario = 'estimate' then revenue else 0 end
    from {{ ref('brz_sales__plans') }}
    where week <= (select max(week) from demand)
)

select
    week,
    territory_id,
    product_id,
    cast(sum(packs) as bigint) as packs,
    cast(sum(own_days) as bigint) as days_of_therapy,
    cast(sum(market_days) as bigint) as market_days_of_therapy,
    cast(sum(revenue) as decimal(18, 2)) as revenue,
    cast(sum(budget) as decimal(18, 2)) as budget,
    cast(sum(latest_estimate) as decimal(18, 2)) as latest_estimate
from measures
group by all
