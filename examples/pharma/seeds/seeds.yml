version: 2

seeds:
  - name: products
    description: Our products and their competitors.
    config:
      column_types: {pack_price: "decimal(12,2)"}
    columns:
      - {name: product_id, data_tests: [unique]}
  - name: territories
    description: The field force.
    columns:
      - {name: territory_id, data_tests: [unique]}
  - name: distributors
    description: Who looks after each distributor.
    columns:
      - {name: distributor_id, data_tests: [unique]}
