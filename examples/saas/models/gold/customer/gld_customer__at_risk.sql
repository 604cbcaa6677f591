with activity as (
    select account_id, max(week) as last_active_week from {{ ref('gld_activity__fct_sessions') }} group by account_id
),

latest as (
    select max(last_active_week) as week from activity
)

select accounts.account_id, accounts.segment, accounts.mrr, activity.last_active_week, accounts.success_manager_email
from {{ ref('gld_customer__dim_account') }} as accounts
left join activity on activity.account_id = accounts.account_id
cross join latest
where accounts.status = 'paying'
    and {{ dbt.datediff('coalesce(activity.last_active_week, accounts.created_on)', 'latest.week', 'day') }}
        >= {{ 7 * var('quiet_weeks') }}
