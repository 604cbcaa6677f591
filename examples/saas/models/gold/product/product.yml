version: 2

models:
  - name: gld_product__dim_feature
    description: What the product can do.
    constraints:
      - {type: primary_key, columns: [feature_id]}
    columns:
      - {name: feature_id, data_type: string, description: The feature.}
      - name: area
        data_type: string
        description: The part of the product.
        data_tests: [not_null]

  - name: gld_product__fct_feature_use
    description: How much each account used each feature in each week.
    constraints:
      - {type: primary_key, columns: [week, account_id, feature_id]}
    columns:
      - {name: week, data_type: date, description: The Monday of the week.}
      - name: account_id
        data_type: string
        description: The account.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_customer__dim_account')", field: account_id}}
      - name: feature_id
        data_type: string
        description: The feature.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_product__dim_feature')", field: feature_id}}
      - {name: users, data_type: bigint, description: Distinct users who used it.}
      - {name: uses, data_type: bigint, description: How often they did.}

  - name: gld_product__adoption
    description: The share of each week's active accounts that used each feature, unused features included.
    constraints:
      - {type: primary_key, columns: [week, feature_id]}
    columns:
      - {name: week, data_type: date, description: The Monday of the week.}
      - {name: feature_id, data_type: string, description: The feature.}
      - {name: active_accounts, data_type: bigint, description: Accounts with a session.}
      - {name: adopting_accounts, data_type: bigint, description: Accounts that used the feature.}
      - name: adoption
        data_type: decimal(12,4)
        description: Their share.
        data_tests: [not_null]
