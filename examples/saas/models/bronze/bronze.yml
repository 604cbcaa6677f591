version: 2

models:
  - name: brz_activity__events
    description: One row for each delivered event.
    columns:
      - {name: event_id, data_tests: [not_null]}

  - name: brz_activity__users
    description: Users, with a token for the address.
    columns:
      - {name: user_id, data_tests: [not_null]}

  - name: brz_customer__accounts
    description: Accounts.
    columns:
      - {name: account_id, data_tests: [not_null]}

  - name: brz_customer__subscriptions
    description: Each price that a subscription has had.
    columns:
      - {name: subscription_id, data_tests: [not_null]}

  - name: brz_customer__renewals
    description: Renewals that have fallen due.
    columns:
      - {name: subscription_id, data_tests: [not_null]}

  - name: brz_marketing__leads
    description: Leads, with a token for the address.
    columns:
      - {name: lead_id, data_tests: [not_null]}
