select account_id, segment, success_manager_email, created_on
from {{ source('raw', 'accounts') }}
