select territory_id, region, regional_manager, key_account_manager, representative_email
from {{ ref('territories') }}
