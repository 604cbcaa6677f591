select subscription_id, due_on, outcome = 'renewed' as is_renewed
from {{ source('raw', 'renewals') }}
