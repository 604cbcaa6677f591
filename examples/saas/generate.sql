-- The data of this example, in DuckDB's SQL. `weir init` runs it, and writes the files that the view
-- `deliveries` lists. pick(choices, subject, seed) is a number below `choices`, the same in each run.
-- Weeks count from Monday, 2 September 2024. Delivery 0 is weeks 0 to 52, and each later one a week more.

create temp macro monday(week_number) as date '2024-09-02' + (7 * week_number)::integer;
create temp macro first_week() as if(delivery() = 0, 0, 52 + delivery());
create temp macro last_week() as 52 + delivery();
create temp macro id_of(kind, cohort, place) as printf('%s-%03d-%06d', kind, cohort, place);
create temp macro email_of(cohort, place, seat) as id_of('person', cohort, place) || '-' || seat || '@example.com';
create temp macro phone_of(person) as printf('+1 202 555 01%02d', pick(100, person, 1));

-- Of every 20 leads of a week, 10 qualify, 5 begin a trial and 3 pay. Their fates:
--   0     pays 100, and 150 from the first renewal
--   1     pays 200, then 160, leaves at the second renewal, and returns a quarter later
--   2     pays 50, and leaves at the first renewal
--   3, 4  only try
create temp view people as
select cohort, place, place % 20 as fate, cohort * 1000000 + place as person
from range(last_week() + 1) as cohorts(cohort), range(20 * scale()) as places(place);

create temp view leads as
select
    id_of('L', cohort, place) as lead_id,
    ['search', 'webinar', 'social', 'directory'][1 + fate % 4] as campaign_id,
    email_of(cohort, place, 0) as email, phone_of(person) as phone, fate < 10 as is_qualified,
    monday(cohort) as created_on
from people
where cohort >= first_week();

-- One account, with one user, reaches the CRM a week after that user has begun to work.
create temp view accounts as
select
    id_of('A', cohort, place) as account_id, ['mid-market', 'enterprise', 'small', 'small', 'small'][1 + fate] as segment,
    'success-' || (cohort + fate) % 4 || '@example.com' as success_manager_email, monday(cohort) as created_on
from people
where fate < 5 and cohort >= first_week()
union all
select id_of('A', 52, 999999), 'small', 'success-0@example.com', monday(52) where delivery() = 1;

create temp view users as
select
    id_of('U', cohort, place) || '-' || seat as user_id, id_of('A', cohort, place) as account_id,
    email_of(cohort, place, seat) as email, phone_of(person * 3 + seat) as phone, monday(cohort) as signed_up_on
from (
    select cohort, place, person, seat from people, range(3) as seats(seat) where fate < 5
    union all values (52, 999999, 0, 0))
where cohort >= first_week();

create temp view subscriptions as
select
    id_of('S', cohort, place) as subscription_id, id_of('A', cohort, place) as account_id, mrr,
    monday(cohort + age) + 4 as changed_on
from people
join (values (0, 0, 100), (0, 13, 150), (1, 0, 200), (1, 13, 160), (1, 26, 0), (1, 39, 160), (2, 0, 50), (2, 13, 0))
    as prices(fate, age, mrr) using (fate)
where cohort + age between first_week() and last_week();

create temp macro is_paying(fate, age) as fate = 0 or (fate = 1 and age not between 26 and 38) or (fate = 2 and age < 13);

create temp view renewals as
select
    id_of('S', cohort, place) as subscription_id, monday(week_number) + 4 as due_on,
    if(is_paying(fate, week_number - cohort), 'renewed', 'lapsed') as outcome
from people, range(first_week(), last_week() + 1) as weeks(week_number)
where week_number > cohort and (week_number - cohort) % 13 = 0 and is_paying(fate, week_number - cohort - 1);

-- An active user has two sessions a week, of three events each.
create temp macro events_of(week_number) as table
with active as (
    select cohort, place, fate, seat
    from people, range(3) as seats(seat)
    where fate < 5 and cohort <= week_number
        and if(fate < 3,
            is_paying(fate, week_number - cohort) and (seat < 2 or week_number - cohort < 4),
            week_number - cohort < if(seat = 0, 2, 1))
        -- Two paying accounts fall silent, a week apart.
        and not (place = 0 and cohort in (44, 45) and week_number >= cohort + 6)
    union all
    select 52, 999999, 3, 0 where week_number = 52
),
sessions as (
    select *, (((week_number * 1000 + cohort) * 1000000 + place) * 3 + seat) * 2 + visit as session
    from active, range(2) as visits(visit)
),
events as (
    select
        printf('E-%016d', session * 3 + step) as event_id,
        id_of('U', cohort, place) || '-' || seat as user_id,
        monday(week_number) + 3 * visit::integer + pick(3 + visit, session, 2)
            + to_minutes(480 + pick(540, session, 3) + 5 * step) as occurred_at,
        [null, 'dashboards', ['api', 'exports', 'reports'][1 + least(fate, 2)]][1 + step] as feature_id
    from sessions, range(3) as steps(step)
)
from events
-- The tracker sends the events of each week's first new user twice.
union all
from events where user_id = id_of('U', week_number, 0) || '-0';

create temp view deliveries as
select format('landing/events/events_{}.jsonl.gz', monday(week_number)) as file, format('from events_of({})', week_number) as query
from range(first_week(), last_week() + 1) as weeks(week_number)
union all
select format('landing/{0}/{0}_{1}.csv', feed, monday(last_week())), 'from ' || feed
from unnest(['leads', 'accounts', 'users', 'subscriptions', 'renewals']) as feeds(feed);
