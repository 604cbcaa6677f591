select country, count(*) as orders, sum(amount) as amount
from {{ ref('sales') }}
join {{ ref('customers') }} using (customer_id)
group by country
