{{ config(materialized='incremental', incremental_strategy='merge', unique_key='event_id') }}

select event_id, user_id, occurred_at, feature_id, max(_loaded_at) as _loaded_at
from {{ ref('brz_activity__events') }}
{% if is_incremental() %}
where _loaded_at > (select max(_loaded_at) from {{ this }})
{% endif %}
group by all
