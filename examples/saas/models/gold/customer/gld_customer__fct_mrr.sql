with compared as (
    select account_id, month, mrr, lag(mrr) over (partition by account_id order by month) as earlier_mrr
    from {{ ref('slv_customer__monthly_mrr') }}
)

select
    account_id,
    month,
    case
        when mrr = coalesce(earlier_mrr, 0) then 'none'
        when earlier_mrr is null then 'new'
        when earlier_mrr = 0 then 'reactivation'
        when mrr = 0 then 'churn'
        when mrr > earlier_mrr then 'expansion'
        else 'contraction'
    end as movement,
    cast(coalesce(earlier_mrr, 0) as decimal(18, 2)) as opening_mrr,
    cast(mrr - coalesce(earlier_mrr, 0) as decimal(18, 2)) as change,
    mrr as closing_mrr
from compared
