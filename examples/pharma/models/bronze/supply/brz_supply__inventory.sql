select week, distributor_id, product_id, packs_on_hand
from {{ source('raw', 'edi_852') }}
