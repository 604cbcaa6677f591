with compared as (
    select
        npi,
        week,
        account_id,
        claims,
        -- By time and not by rows, so that a week without claims counts as none.
        coalesce(sum(claims) over (
            partition by npi
            order by {{ dbt.datediff("date '2000-01-03'", 'week', 'day') }}
            range between {{ 7 * var('lead_usual_weeks') }} preceding and 7 preceding
        ), 0) / {{ var('lead_usual_weeks') }} as usual_claims
    from {{ ref('gld_leads__fct_claims') }}
)

select
    compared.npi,
    compared.week,
    physicians.specialty,
    compared.account_id,
    territories.representative_email,
    compared.claims,
    cast(compared.usual_claims as decimal(12, 2)) as usual_claims
from compared
join {{ ref('brz_leads__physicians') }} as physicians
    on physicians.npi = compared.npi and {{ valid_on('physicians', 'compared.week') }}
join {{ ref('brz_leads__account_targets') }} as accounts
    on accounts.account_id = compared.account_id and {{ valid_on('accounts', 'compared.week') }}
join {{ ref('gld_sales__dim_territory') }} as territories on territories.territory_id = accounts.territory_id
where accounts.tier <> 'none'
    and compared.claims >= {{ var('lead_min_claims') }}
    and compared.claims >= {{ var('lead_min_factor') }} * compared.usual_claims
