with sold as (
    select week, account_id, product_id, packs from {{ ref('brz_supply__deliveries') }}
    union all
    select week, account_id, product_id, packs from {{ ref('brz_sales__competitor_sales') }}
)

select
    sold.week,
    accounts.territory_id,
    sold.product_id,
    products.market,
    products.is_own,
    cast(sum(sold.packs) as bigint) as packs,
    cast(sum(sold.packs * products.days_per_pack) as bigint) as days_of_therapy,
    cast(sum(sold.packs * products.pack_price) as decimal(18, 2)) as revenue
from sold
join {{ ref('products') }} as products on products.product_id = sold.product_id
join {{ ref('brz_leads__account_targets') }} as accounts
    on accounts.account_id = sold.account_id and {{ valid_on('accounts', 'sold.week') }}
group by all
