name: meters

models:
  meters:
    +materialized: table
