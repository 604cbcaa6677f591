with users as (
    select user_id, {{ start_of('week', 'signed_up_on') }} as cohort from {{ ref('gld_activity__dim_user') }}
),

cohorts as (
    select cohort, count(*) as users from users group by cohort
),

weeks as (
    select distinct week from {{ ref('gld_activity__fct_sessions') }}
),

active as (
    select users.cohort, sessions.week, count(distinct users.user_id) as users
    from {{ ref('gld_activity__fct_sessions') }} as sessions
    join users on users.user_id = sessions.user_id
    group by all
)

select
    cohorts.cohort,
    {{ weeks_between('cohorts.cohort', 'weeks.week') }} as weeks_since,
    cohorts.users,
    coalesce(active.users, 0) as active_users,
    {{ ratio('coalesce(active.users, 0)', 'cohorts.users') }} as retention
from cohorts
join weeks on weeks.week >= cohorts.cohort
left join active on active.cohort = cohorts.cohort and active.week = weeks.week
