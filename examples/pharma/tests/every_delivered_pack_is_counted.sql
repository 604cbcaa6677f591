-- A delivery is lost on the way if its product is unknown, or its account had no territory yet.
select delivered.packs as delivered, counted.packs as counted
from (select sum(packs) as packs from {{ ref('brz_supply__deliveries') }}) as delivered
cross join (select sum(packs) as packs from {{ ref('gld_sales__fct_performance') }}) as counted
where delivered.packs <> counted.packs
