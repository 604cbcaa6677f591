select event_id, user_id, occurred_at, feature_id, _loaded_at
from {{ source('raw', 'events') }}
