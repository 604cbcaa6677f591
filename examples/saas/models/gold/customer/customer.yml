version: 2

models:
  - name: gld_customer__dim_account
    description: Each account as of now.
    constraints:
      - {type: primary_key, columns: [account_id]}
    columns:
      - {name: account_id, data_type: string, description: The account.}
      - {name: segment, data_type: string, description: Its size.}
      - {name: success_manager_email, data_type: string, description: Who looks after it.}
      - {name: created_on, data_type: date, description: The start of its trial.}
      - name: status
        data_type: string
        description: An account that has never paid stays a trial.
        data_tests:
          - accepted_values: {arguments: {values: [trial, paying, churned]}}
      - {name: mrr, data_type: "decimal(18,2)", description: Its monthly recurring revenue.}

  - name: gld_customer__fct_mrr
    description: How each account's monthly recurring revenue moved in each month.
    constraints:
      - {type: primary_key, columns: [account_id, month]}
    columns:
      - name: account_id
        data_type: string
        description: The account.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_customer__dim_account')", field: account_id}}
      - {name: month, data_type: date, description: The first day of the month.}
      - name: movement
        data_type: string
        description: The kind of change.
        data_tests:
          - accepted_values: {arguments: {values: [new, expansion, contraction, churn, reactivation, none]}}
      - {name: opening_mrr, data_type: "decimal(18,2)", description: At the end of the month before.}
      - {name: change, data_type: "decimal(18,2)", description: Negative for a loss.}
      - {name: closing_mrr, data_type: "decimal(18,2)", description: "At the end of the month, or now."}

  - name: gld_customer__churn
    description: What became of the customers with whom each month began.
    constraints:
      - {type: primary_key, columns: [month]}
    columns:
      - {name: month, data_type: date, description: The first day of the month.}
      - {name: opening_customers, data_type: bigint, description: Accounts that paid at its start.}
      - {name: lost_customers, data_type: bigint, description: Those of them that no longer pay at its end.}
      - name: churn_rate
        data_type: decimal(12,4)
        description: Their share.
        data_tests: [not_null]
      - {name: gross_revenue_retention, data_type: "decimal(12,4)", description: "The share of opening revenue that is left, without expansion."}
      - {name: net_revenue_retention, data_type: "decimal(12,4)", description: The same with expansion.}

  - name: gld_customer__fct_renewals
    description: Each renewal that has fallen due, with the revenue that was at stake.
    constraints:
      - {type: primary_key, columns: [subscription_id, due_on]}
    columns:
      - {name: subscription_id, data_type: string, description: The subscription.}
      - {name: due_on, data_type: date, description: The end of its term.}
      - name: account_id
        data_type: string
        description: The account.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_customer__dim_account')", field: account_id}}
      - {name: is_renewed, data_type: boolean, description: Whether another term began.}
      - {name: mrr_at_stake, data_type: "decimal(12,2)", description: The price in the term that ended.}

  - name: gld_customer__cube
    description: Recurring-revenue movements at every level of segment, kind and time. Filter on _level.
    columns:
      - {name: segment, data_type: string, description: The size of the accounts.}
      - {name: movement, data_type: string, description: The kind of change.}
      - {name: year, data_type: integer, description: The year.}
      - {name: month, data_type: integer, description: The month.}
      - {name: mrr_change, data_type: "decimal(18,2)", description: The change in monthly recurring revenue.}
      - {name: accounts, data_type: bigint, description: Distinct accounts that moved.}
      - name: _level
        data_type: string
        description: The dimensions that the row is grouped by.
        data_tests: [not_null]

  - name: gld_customer__at_risk
    description: Paying accounts that have had no session for quiet_weeks, counted to the latest week with any.
    constraints:
      - {type: primary_key, columns: [account_id]}
    columns:
      - {name: account_id, data_type: string, description: The account.}
      - {name: segment, data_type: string, description: Its size.}
      - {name: mrr, data_type: "decimal(18,2)", description: What is at stake.}
      - {name: last_active_week, data_type: date, description: "The Monday of its last week with a session, if it has had one."}
      - name: success_manager_email
        data_type: string
        description: Who is told.
        data_tests: [not_null]
