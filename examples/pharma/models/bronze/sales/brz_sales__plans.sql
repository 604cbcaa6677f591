select scenario, week, territory_id, product_id, revenue
from {{ source('raw', 'plans') }}
