select account_id, territory_id, tier
from {{ ref('brz_leads__account_targets') }}
where is_current
