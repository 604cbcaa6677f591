select
    sessions.session_id,
    sessions.user_id,
    users.account_id,
    {{ start_of('week', 'sessions.started_at') }} as week,
    cast({{ dbt.datediff('sessions.started_at', 'sessions.ended_at', 'minute') }} as bigint) as minutes,
    sessions.events
from {{ ref('slv_activity__sessions') }} as sessions
join {{ ref('gld_activity__dim_user') }} as users on users.user_id = sessions.user_id
