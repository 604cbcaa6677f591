version: 2

models:
  - name: gld_supply__dim_distributor
    description: The distributors.
    constraints:
      - {type: primary_key, columns: [distributor_id]}
    columns:
      - {name: distributor_id, data_type: string, description: The distributor.}
      - name: manager_email
        data_type: string
        description: Who looks after it.
        data_tests: [not_null]

  - name: gld_supply__fct_stock
    description: Each week of the chain from the factory through a distributor's stock (852) to accounts (867).
    constraints:
      - {type: primary_key, columns: [week, distributor_id, product_id]}
    columns:
      - {name: week, data_type: date, description: The Monday of the week.}
      - name: distributor_id
        data_type: string
        description: The distributor.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_supply__dim_distributor')", field: distributor_id}}
      - name: product_id
        data_type: string
        description: The product.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_sales__dim_product')", field: product_id}}
      - {name: opening_packs, data_type: bigint, description: The stock reported a week earlier.}
      - {name: shipped_packs, data_type: bigint, description: Shipped ex factory.}
      - {name: delivered_packs, data_type: bigint, description: Delivered to accounts.}
      - {name: closing_packs, data_type: bigint, description: The stock reported.}
      - {name: missing_packs, data_type: bigint, description: How far that is below what the movements leave.}
      - {name: weeks_of_cover, data_type: "decimal(12,4)", description: How long the stock lasts at this week's rate.}

  - name: gld_supply__stock_gaps
    description: Weeks in which a distributor's stock does not follow from its movements.
    constraints:
      - {type: primary_key, columns: [week, distributor_id, product_id]}
    columns:
      - {name: week, data_type: date, description: The Monday of the week.}
      - {name: distributor_id, data_type: string, description: The distributor.}
      - {name: product_id, data_type: string, description: The product.}
      - {name: missing_packs, data_type: bigint, description: Negative if there are too many.}
      - name: manager_email
        data_type: string
        description: Who is told.
        data_tests: [not_null]
