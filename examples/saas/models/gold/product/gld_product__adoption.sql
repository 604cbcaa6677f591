with active as (
    select week, count(distinct account_id) as accounts from {{ ref('gld_activity__fct_sessions') }} group by week
),

adopters as (
    select week, feature_id, count(*) as accounts from {{ ref('gld_product__fct_feature_use') }} group by all
)

select
    active.week,
    features.feature_id,
    active.accounts as active_accounts,
    coalesce(adopters.accounts, 0) as adopting_accounts,
    {{ ratio('coalesce(adopters.accounts, 0)', 'active.accounts') }} as adoption
from active
cross join {{ ref('gld_product__dim_feature') }} as features
left join adopters on adopters.week = active.week and adopters.feature_id = features.feature_id
