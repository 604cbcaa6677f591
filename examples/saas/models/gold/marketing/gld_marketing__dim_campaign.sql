select campaign_id, channel, cost_per_lead
from {{ ref('campaigns') }}
