{{ config(
    materialized='cube',
    dimensions=[['regional_manager', 'key_account_manager'], 'product_id', ['year', 'month']],
    measures={
        'days_of_therapy': 'cast(sum(own_days) as bigint)',
        'market_share': ratio('sum(own_days)', 'sum(market_days)'),
        'revenue': 'cast(sum(actual) as decimal(18, 2))',
        'of_budget': ratio('sum(actual)', 'sum(budget)'),
        'of_latest_estimate': ratio('sum(actual)', 'sum(latest_estimate)')
    }
) }}

select
    territories.regional_manager,
    territories.key_account_manager,
    facts.product_id,
    cast(year(facts.week) as integer) as year,
    cast(month(facts.week) as integer) as month,
    facts.days_of_therapy as own_days,
    facts.market_days_of_therapy as market_days,
    facts.revenue as actual,
    facts.budget,
    facts.latest_estimate
from {{ ref('gld_sales__fct_performance') }} as facts
join {{ ref('gld_sales__dim_territory') }} as territories on territories.territory_id = facts.territory_id
