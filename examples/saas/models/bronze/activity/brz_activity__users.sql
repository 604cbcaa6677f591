select user_id, account_id, email as email_token, phone as masked_phone, signed_up_on
from {{ source('raw', 'users') }}
