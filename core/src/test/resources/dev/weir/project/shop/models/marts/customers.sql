select * from {{ ref('stg_people') }} join {{ ref('orders') }} using (id), {{ ref('kit', 'calendar') }}
