with paying as (
    select account_id, sum(case when valid_to is null then mrr else 0 end) as mrr
    from {{ ref('brz_customer__subscriptions') }}
    group by account_id
)

select
    accounts.account_id,
    accounts.segment,
    accounts.success_manager_email,
    accounts.created_on,
    case when paying.mrr is null then 'trial' when paying.mrr > 0 then 'paying' else 'churned' end as status,
    cast(coalesce(paying.mrr, 0) as decimal(18, 2)) as mrr
from {{ ref('brz_customer__accounts') }} as accounts
left join paying on paying.account_id = accounts.account_id
