select week, distributor_id, product_id, packs
from {{ source('raw', 'ex_factory') }}
