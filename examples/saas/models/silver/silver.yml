version: 2

models:
  - name: slv_activity__events
    description: Each event once, although the tracker may send it again.
    columns:
      - {name: event_id, data_tests: [unique]}

  - name: slv_activity__sessions
    description: A user's events with no long pause between them, named after the first.
    columns:
      - {name: session_id, data_tests: [unique]}

  - name: slv_customer__monthly_mrr
    description: Each account's recurring revenue at the end of each month, from its first subscription to the latest change of any.
    data_tests:
      - unique_together: {arguments: {columns: [account_id, month]}}
