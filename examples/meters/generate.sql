-- For `weir init --scale` and `--next`, in DuckDB's SQL. They write the files that the view `deliveries` lists.
-- pick(choices, subject, seed) is a number below `choices`, the same in each run.

create temp macro period_of(months) as strftime(date '2026-01-01' + to_months(months::integer), '%Y-%m');
create temp macro file_of(months) as 'landing/readings_' || period_of(months) || '.csv';

-- Each of the 200 subscribers gets neighbours, who use a little more.
create temp macro scaled(months) as table
select * replace (
    printf('%s-%04d', subscriber[:4], neighbour) as subscriber,
    "index" + neighbour % 10 * months as "index")
from read_csv(file_of(months)), range(scale()) as neighbours(neighbour)
where subscriber[5:] in ('', '-0000');

create temp macro following(months) as table
select * replace (
    period_of(months) as period,
    "index" + 4 + pick(46, "index" * 1000 + months, 1) as "index")
from read_csv(file_of(months - 1));

create temp view deliveries as
select file_of(months) as file, format('from scaled({})', months) as query
from range(12) as year(months)
where delivery() = 0 and scale() > 1
union all
select file_of(11 + delivery()), 'from following(11 + delivery())'
where delivery() > 0;
