select week, account_id, product_id, packs
from {{ source('raw', 'competitor_sales') }}
