select
    {{ start_of('week', 'events.occurred_at') }} as week,
    users.account_id,
    events.feature_id,
    count(distinct events.user_id) as users,
    count(*) as uses
from {{ ref('slv_activity__events') }} as events
join {{ ref('gld_activity__dim_user') }} as users on users.user_id = events.user_id
where events.feature_id is not null
group by all
