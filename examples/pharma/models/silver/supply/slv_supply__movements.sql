with movements as (
    select week, distributor_id, product_id, packs as shipped, 0 as delivered, 0 as on_hand
    from {{ ref('brz_supply__shipments') }}
    union all
    select week, distributor_id, product_id, 0, packs, 0 from {{ ref('brz_supply__deliveries') }}
    union all
    select week, distributor_id, product_id, 0, 0, packs_on_hand from {{ ref('brz_supply__inventory') }}
)

select
    week,
    distributor_id,
    product_id,
    cast(sum(shipped) as bigint) as shipped_packs,
    cast(sum(delivered) as bigint) as delivered_packs,
    cast(sum(on_hand) as bigint) as closing_packs
from movements
group by all
