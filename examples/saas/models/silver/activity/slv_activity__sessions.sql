with marked as (
    select
        event_id,
        user_id,
        occurred_at,
        case
            when occurred_at <= lag(occurred_at) over (partition by user_id order by occurred_at, event_id)
                + interval {{ var('session_gap_minutes') }} minute then 0
            else 1
        end as begins_session
    from {{ ref('slv_activity__events') }}
),

numbered as (
    select
        event_id,
        user_id,
        occurred_at,
        begins_session,
        sum(begins_session) over (partition by user_id order by occurred_at, event_id) as session_number
    from marked
)

select
    max(case when begins_session = 1 then event_id end) as session_id,
    user_id,
    min(occurred_at) as started_at,
    max(occurred_at) as ended_at,
    count(*) as events
from numbered
group by user_id, session_number
