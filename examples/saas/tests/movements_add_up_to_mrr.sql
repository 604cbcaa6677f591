select moved.mrr as moved, billed.mrr as billed
from (select sum(change) as mrr from {{ ref('gld_customer__fct_mrr') }}) as moved
cross join (select sum(mrr) as mrr from {{ ref('gld_customer__dim_account') }}) as billed
where moved.mrr <> billed.mrr
