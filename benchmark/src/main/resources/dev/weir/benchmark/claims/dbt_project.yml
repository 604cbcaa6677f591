name: claims
profile: claims
models:
  claims:
    +materialized: table
