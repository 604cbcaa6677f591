sources:
  - name: till
    schema: landing
    config: {tags: [outside]}
    tables:
      - name: sales
        identifier: sales_v2
        columns:
          - name: id
            tests: [not_null]
        tests:
          - kit.holds: {expression: "amount > 0"}
      - name: refunds
