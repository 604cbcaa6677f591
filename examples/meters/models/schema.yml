version: 2

models:
  - name: consumption
    description: Water used by each subscriber in each month but the first.
    columns:
      - name: subscriber
        data_tests: [not_null]
      - name: period
        description: The month, such as 2026-03.
        data_tests: [not_null]
      - name: region
        data_tests:
          - accepted_values:
              arguments:
                values: [central, east, north, south, west]
      - name: m3
        description: Cubic metres used since the reading before.

  - name: summary
    description: Water used in each region in each month.
    columns:
      - name: m3
        data_tests: [not_null]

  - name: served
    description: Each region's mean monthly use.
    columns:
      - name: region
        data_tests: [unique, not_null]
      - name: mean_m3
        data_tests: [not_null]

sources:
  - name: raw
    tables:
      - name: readings
        config:
          freshness: {warn_after: {count: 35, period: day}}
