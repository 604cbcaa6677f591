select product_id, market, is_own, launched_on, days_per_pack
from {{ ref('products') }}
