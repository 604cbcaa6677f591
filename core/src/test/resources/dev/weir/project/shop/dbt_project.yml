name: shop
profile: shop
vars:
  kit: {kit_label: from_shop}
models:
  shop:
    +tags: all
    staging:
      +schema: staging
      +tags: [nightly]
    marts:
      materialized: table
  kit:
    +materialized: table
