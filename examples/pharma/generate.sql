-- The data of this example, in DuckDB's SQL. `weir init` runs it, and writes the files that the view
-- `deliveries` lists. pick(choices, subject, seed) is a number below `choices`, the same in each run.
-- Weeks count from Monday, 1 September 2025. Delivery 0 is the history and week 0, and delivery n is week n.

create temp macro monday(week_number) as date '2025-09-01' + (7 * week_number)::integer;
create temp macro npi_of(physician) as (9000000000 + physician)::varchar;
create temp macro account_of(account) as printf('A%06d', account);

-- Each physician has one to three claims a week, and these come on top. README.md says which are leads.
create temp view surges as
from (values
    (0, 7, 12, 'RND', 'I50.9'),
    (0, 12, 12, 'RND', 'E11.9'),   -- has moved to another territory
    (0, 15, 12, 'RND', 'I50.9'),   -- works at an account that is no longer a target
    (0, 20, 12, 'REF', 'I50.9'),   -- only refers
    (0, 21, 12, 'RND', 'E11.A'),   -- a week before the code is mapped
    (0, 23, 5, 'RND', 'I50.9'),    -- stays below the threshold
    (0, 999999999, 2, 'RND', 'I50.9'),  -- is in no list of physicians
    (1, 30, 12, 'RND', 'E11.A')
) as surges(week_number, physician, claims, practitioner_role, diagnosis_code);

create temp macro claims_of(first_week, last_week) as table
with visits as (
    select
        week_number, physician, visit, 'RND' as practitioner_role,
        ['I50.9', 'I48.91', 'E11.9'][1 + pick(3, (week_number * 1000000 + physician) * 4 + visit, 1)] as diagnosis_code
    from range(first_week, last_week + 1) as weeks(week_number), range(48 * scale()) as physicians(physician), range(3) as visits(visit)
    where visit <= (physician + week_number + 300) % 3
    union all
    select week_number, physician, 3 + visit, practitioner_role, diagnosis_code
    from surges, range(12) as visits(visit)
    where visit < claims and week_number between first_week and last_week
),
numbered as (
    select *, ((week_number + 300) * 1000000 + physician % 1000000) * 20 + visit as claim from visits
)
select
    printf('C%012d', claim) as claim_id,
    printf('PAT%08d', physician % 1000000 * 20 + pick(20, claim, 2)) as patient_id,
    if(line = 1, ['Z00.00', 'M54.50'][1 + pick(2, claim, 3)], diagnosis_code) as diagnosis_code,
    npi_of(if(line = 2, pick(48 * scale(), claim, 4), physician)) as npi,
    if(line = 2, 'REF', practitioner_role) as practitioner_role,
    monday(week_number) + pick(5, claim, 5) as service_date,
    (if(line = 1, 40, 100) + pick(6000, claim, 6) / 100)::decimal(12, 2) as charge,
    'paid' as status,
    service_date + 2 as processed_on
-- Some claims have a line for a second diagnosis, or one for the practitioner who referred.
from numbered, range(3) as lines(line)
where line = 0 or (visit < 3 and pick(4, claim, 6 + line) = 0);

create temp macro claims_in(first_day) as table
from claims_of((first_day - monday(0)) // 7 - 1, (first_day - monday(0)) // 7 + 5)
where service_date between first_day and last_day(first_day);

-- An update also corrects one physician's charges of the week before, and voids another's claims.
create temp macro claims_update(week_number) as table
from claims_of(week_number, week_number)
union all
select * replace (
    if(npi = npi_of(1), charge + 10, charge) as charge,
    if(npi = npi_of(2), 'void', status) as status,
    monday(week_number) + 6 as processed_on)
from claims_of(week_number - 1, week_number - 1)
where npi in (npi_of(1), npi_of(2));

-- The changes of the dimensions, each with the delivery that brings it.
create temp view physicians as
select 0 as delivery, npi_of(physician) as npi,
    ['cardiology', 'endocrinology', 'primary care'][1 + physician % 3] as specialty, date '2021-01-01' as effective_on
from range(48 * scale()) as physicians(physician)
union all values (0, npi_of(7), 'cardiology', date '2024-01-01'), (1, npi_of(30), 'endocrinology', monday(1));

create temp view affiliations as
select 0 as delivery, npi_of(physician) as npi,
    account_of(physician // 48 * 16 + physician % 16) as account_id, date '2021-01-01' as effective_on
from range(48 * scale()) as physicians(physician)
union all values (0, npi_of(12), account_of(13), date '2025-08-04'), (1, npi_of(7), account_of(1), monday(1));

create temp view account_targets as
select 0 as delivery, account_of(account) as account_id, 'T' || account % 8 as territory_id,
    if(account % 16 < 8, 'A', 'B') as tier, date '2021-01-01' as effective_on
from range(16 * scale()) as accounts(account)
union all values (0, account_of(15), 'T7', 'none', date '2025-07-01'), (1, account_of(14), 'T6', 'A', monday(1));

create temp view icd_mappings as
from (values
    (0, 'I50.9', 'cardiology', date '2021-01-01'),
    (0, 'I48.91', 'cardiology', date '2021-01-01'),
    (0, 'E11.9', 'diabetes', date '2021-01-01'),
    (1, 'E11.A', 'diabetes', monday(1))
) as mappings(delivery, diagnosis_code, market, effective_on);

-- An account's mean packs in a week. In days of therapy, OWN-1 has a quarter of its market and OWN-2 a fifth.
create temp view products as
from (values
    ('OWN-1', -104, 10, 120), ('OWN-2', -52, 5, 250),
    ('RIVAL-1', -104, 20, null), ('RIVAL-2', -104, 5, null), ('RIVAL-3', -104, 20, null)
) as products(product_id, launch_week, mean_packs, price);

create temp view product_weeks as
from products, range(if(delivery() = 0, -104, delivery()), delivery() + 1) as weeks(week_number)
where week_number >= launch_week;

-- Two accounts of a territory swing against each other, so its total is known.
create temp view sold as
select
    monday(week_number) as week, 'D' || account % 2 as distributor_id, account_of(account) as account_id, product_id,
    mean_packs + if(account % 16 < 8, 1, -1) * (pick(7, week_number * 1000000 + account // 16 * 8 + account % 8, mean_packs) - 3) as packs
from product_weeks, range(16 * scale()) as accounts(account);

create temp view edi_867 as from sold where product_id like 'OWN%';
create temp view competitor_sales as select * exclude (distributor_id) from sold where product_id like 'RIVAL%';

-- A distributor starts with three weeks of stock. Twice, some of it goes missing.
create temp view chain as
select week_number, launch_week, 'D' || distributor as distributor_id, product_id, 8 * scale() * mean_packs as demand
from product_weeks, range(2) as distributors(distributor)
where product_id like 'OWN%';

create temp view ex_factory as
select monday(week_number) as week, distributor_id, product_id, demand * if(week_number = launch_week, 4, 1) as packs
from chain;

create temp view edi_852 as
select
    monday(week_number) as week, distributor_id, product_id,
    3 * demand
        - if(distributor_id = 'D1' and product_id = 'OWN-1' and week_number >= -3, 25, 0)
        - if(distributor_id = 'D0' and product_id = 'OWN-2' and week_number >= 1, 10, 0) as packs_on_hand
from chain;

-- Territory T3 has a budget a quarter above what it sells. The second estimate comes down to the truth.
create temp view plans as
select
    0 as delivery, scenario, issued_on, monday(week_number) as week, 'T' || territory as territory_id, product_id,
    (2 * scale() * mean_packs * price * if(territory = 3, hope, 1))::decimal(18, 2) as revenue
from
    (values ('budget', date '2023-08-01', 1.25), ('estimate', date '2024-08-01', 1.1), ('estimate', date '2025-08-01', 1))
        as scenarios(scenario, issued_on, hope),
    products, range(-104, 105) as weeks(week_number), range(8) as territories(territory)
where product_id like 'OWN%' and week_number >= launch_week;

create temp view deliveries as
select strftime(first_day, 'landing/claims/history_%Y-%m.csv.gz') as file,
    strftime(first_day, 'from claims_in(date ''%Y-%m-%d'')') as query
from range(date '2021-09-01', monday(0), interval 1 month) as months(first_day)
where delivery() = 0
union all
select format('landing/claims/update_{}.csv.gz', monday(delivery())), 'from claims_update(delivery())'
union all
select format('landing/{0}/{0}_{1}.csv', feed, monday(delivery())), 'from ' || feed
from unnest(['ex_factory', 'edi_852', 'edi_867', 'competitor_sales']) as feeds(feed)
union all
select format('landing/{0}/{0}_{1}.csv', feed, monday(delivery())),
    format('select * exclude (delivery) from {} where delivery = delivery()', feed)
from (values ('physicians', 1), ('affiliations', 1), ('account_targets', 1), ('icd_mappings', 1), ('plans', 0))
    as feeds(feed, last_delivery)
where delivery() <= last_delivery;
