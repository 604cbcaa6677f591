select lead_id, campaign_id, email as email_token, is_qualified, created_on
from {{ source('raw', 'leads') }}
