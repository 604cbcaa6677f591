version: 2

models:
  - name: sales
    description: Orders that were not returned.
    columns:
      - name: order_id
        data_tests: [unique, not_null]
      - name: status
        data_tests:
          - accepted_values:
              arguments:
                values: [placed, shipped]
      - name: customer_id
        data_tests:
          - relationships:
              arguments:
                to: ref('customers')
                field: customer_id

  - name: revenue
    description: Sales for each country.
    columns:
      - name: country
        data_tests: [unique, not_null]
