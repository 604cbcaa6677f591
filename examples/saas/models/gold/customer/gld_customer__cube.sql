{{ config(
    materialized='cube',
    dimensions=['segment', 'movement', ['year', 'month']],
    measures={'mrr_change': 'cast(sum(change) as decimal(18, 2))', 'accounts': 'count(distinct account_id)'}
) }}

select
    accounts.segment,
    facts.movement,
    cast(year(facts.month) as integer) as year,
    cast(month(facts.month) as integer) as month,
    facts.account_id,
    facts.change
from {{ ref('gld_customer__fct_mrr') }} as facts
join {{ ref('gld_customer__dim_account') }} as accounts on accounts.account_id = facts.account_id
where facts.movement <> 'none'
