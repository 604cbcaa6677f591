select subscription_id, account_id, mrr, _valid_from as valid_from, _valid_to as valid_to
from {{ source('raw', 'subscriptions') }}
