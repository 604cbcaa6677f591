with months as (
    select cast({{ dbt.dateadd('month', 'cast(step as integer)', 'first_month') }} as date) as month
    from (
        select {{ start_of('month', 'min(valid_from)') }} as first_month, max(valid_from) as latest_change
        from {{ ref('brz_customer__subscriptions') }}
    ) as span
    cross join range(1200) as steps(step)
    where step <= {{ dbt.datediff('first_month', 'latest_change', 'month') }}
)

select subscriptions.account_id, months.month, cast(sum(subscriptions.mrr) as decimal(18, 2)) as mrr
from {{ ref('brz_customer__subscriptions') }} as subscriptions
join months
    on subscriptions.valid_from <= last_day(months.month)
    and coalesce(subscriptions.valid_to, date '9999-12-31') > last_day(months.month)
group by all
