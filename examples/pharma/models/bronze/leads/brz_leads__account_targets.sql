select account_id, territory_id, tier, _valid_from as valid_from, _valid_to as valid_to, _is_current as is_current
from {{ source('raw', 'account_targets') }}
