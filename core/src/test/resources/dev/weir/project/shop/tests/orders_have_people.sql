select id from {{ ref('orders') }} except select id from {{ ref('stg_people') }}
