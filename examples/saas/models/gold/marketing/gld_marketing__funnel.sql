with stages as (
    select
        campaign_id,
        count(*) as leads,
        count(case when is_qualified then 1 end) as qualified,
        count(case when began_trial then 1 end) as trials,
        count(case when has_paid then 1 end) as customers
    from {{ ref('gld_marketing__fct_leads') }}
    group by campaign_id
)

select
    stages.campaign_id,
    stages.leads,
    stages.qualified,
    stages.trials,
    stages.customers,
    {{ ratio('stages.customers', 'stages.leads') }} as conversion,
    cast({{ ratio('stages.leads * campaigns.cost_per_lead', 'stages.customers') }} as decimal(12, 2)) as cost_per_customer
from stages
join {{ ref('gld_marketing__dim_campaign') }} as campaigns on campaigns.campaign_id = stages.campaign_id
