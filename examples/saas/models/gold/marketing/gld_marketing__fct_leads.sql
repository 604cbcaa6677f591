select
    leads.lead_id,
    leads.campaign_id,
    leads.created_on,
    leads.is_qualified,
    count(accounts.account_id) > 0 as began_trial,
    count(case when accounts.status <> 'trial' then 1 end) > 0 as has_paid
from {{ ref('brz_marketing__leads') }} as leads
left join {{ ref('gld_activity__dim_user') }} as users on users.email_token = leads.email_token
left join {{ ref('gld_customer__dim_account') }} as accounts on accounts.account_id = users.account_id
group by all
