select week, distributor_id, account_id, product_id, packs
from {{ source('raw', 'edi_867') }}
