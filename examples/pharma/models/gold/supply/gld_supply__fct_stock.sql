with weeks as (
    select
        week,
        distributor_id,
        product_id,
        coalesce(lag(closing_packs) over (partition by distributor_id, product_id order by week), 0) as opening_packs,
        shipped_packs,
        delivered_packs,
        closing_packs
    from {{ ref('slv_supply__movements') }}
)

select
    week,
    distributor_id,
    product_id,
    opening_packs,
    shipped_packs,
    delivered_packs,
    closing_packs,
    opening_packs + shipped_packs - delivered_packs - closing_packs as missing_packs,
    {{ ratio('closing_packs', 'delivered_packs') }} as weeks_of_cover
from weeks
