select feature_id, area
from {{ ref('features') }}
