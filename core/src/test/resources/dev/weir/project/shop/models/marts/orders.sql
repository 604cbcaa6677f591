{{ config(alias='all_orders', meta={'team': 'money'}) }}
select * from {{ ref('stg_sales') }}
