select stock.week, stock.distributor_id, stock.product_id, stock.missing_packs, distributors.manager_email
from {{ ref('gld_supply__fct_stock') }} as stock
join {{ ref('gld_supply__dim_distributor') }} as distributors on distributors.distributor_id = stock.distributor_id
where stock.missing_packs <> 0
