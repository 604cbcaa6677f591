select user_id, account_id, email_token, masked_phone, signed_up_on
from {{ ref('brz_activity__users') }}
