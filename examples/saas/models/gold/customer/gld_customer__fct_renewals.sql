select renewals.subscription_id, renewals.due_on, ending.account_id, renewals.is_renewed, ending.mrr as mrr_at_stake
from {{ ref('brz_customer__renewals') }} as renewals
join {{ ref('brz_customer__subscriptions') }} as ending
    on ending.subscription_id = renewals.subscription_id
    and ending.valid_from < renewals.due_on
    and coalesce(ending.valid_to, date '9999-12-31') >= renewals.due_on
