models:
  - name: orders
    columns:
      - name: id
        config: {tags: [keys]}
        data_tests:
          - unique
          - not_null: {name: orders_have_ids, config: {severity: warn}}
          - relationships:
              arguments: {to: "ref('stg_people')", field: id}
      - name: Order State
        quote: true
        data_tests:
          - accepted_values:
              values: [placed, "it's shipped", "déjà vu", 7, 1.50, yes, 2024-01-31, 010]
              where: "id > 0"
      - name: amount
        data_tests:
          - test_name: within
            arguments:
              bounds: {low: 0, high: 1.0e+3}
              strict: null
  - name: customers
    data_tests:
      - unique: {column_name: "id || '-' || name"}
      - not_null: {column_name: name, config: {enabled: false}}
