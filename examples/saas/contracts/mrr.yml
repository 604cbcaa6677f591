contract:
  name: customer_mrr
  model: gld_customer__fct_mrr
  version: "1.0"
  owner: finance
  description: What the monthly close may rely on.
  schema:
    - {name: account_id, type: string, primary_key: true}
    - {name: month, type: date, primary_key: true}
    - {name: change, type: decimal, required: true}
    - {name: closing_mrr, type: decimal, required: true, constraints: [{type: range, min: 0}]}
  tests:
    - row_count_min: 1
