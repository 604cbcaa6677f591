select
    month,
    count(*) as opening_customers,
    count(case when movement = 'churn' then 1 end) as lost_customers,
    {{ ratio("count(case when movement = 'churn' then 1 end)", 'count(*)') }} as churn_rate,
    {{ ratio('sum(least(closing_mrr, opening_mrr))', 'sum(opening_mrr)') }} as gross_revenue_retention,
    {{ ratio('sum(closing_mrr)', 'sum(opening_mrr)') }} as net_revenue_retention
from {{ ref('gld_customer__fct_mrr') }}
where opening_mrr > 0
group by month
