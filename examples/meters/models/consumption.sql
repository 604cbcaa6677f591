-- A meter's index only grows, so a month's use is the step from the month before.
select
    subscriber,
    period,
    region,
    "index" - lag("index") over (partition by subscriber order by period) as m3
from {{ source('raw', 'readings') }}
qualify m3 is not null
