{{ config(materialized='view') }}

select order_id, ordered_on, customer_id, status, amount
from {{ source('raw', 'orders') }}
where status != 'returned'
