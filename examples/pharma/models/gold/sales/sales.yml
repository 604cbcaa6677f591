version: 2

models:
  - name: gld_sales__dim_product
    description: Our products and their competitors.
    constraints:
      - {type: primary_key, columns: [product_id]}
    columns:
      - {name: product_id, data_type: string, description: The product.}
      - name: market
        data_type: string
        description: The products that it competes with share this.
        data_tests: [not_null]
      - {name: is_own, data_type: boolean, description: Whether it is ours.}
      - {name: launched_on, data_type: date, description: Our launch.}
      - {name: days_per_pack, data_type: integer, description: The days of therapy in a pack.}

  - name: gld_sales__dim_territory
    description: The field force.
    constraints:
      - {type: primary_key, columns: [territory_id]}
    columns:
      - {name: territory_id, data_type: string, description: The sales territory.}
      - {name: region, data_type: string, description: Its region.}
      - {name: regional_manager, data_type: string, description: Who leads the region.}
      - name: key_account_manager
        data_type: string
        description: Who looks after its accounts.
        data_tests: [not_null]
      - {name: representative_email, data_type: string, description: Its representative's address.}

  - name: gld_sales__fct_performance
    description: Actuals, market and plans of our products in each territory and week, from launch to the latest week. All measures add up.
    constraints:
      - {type: primary_key, columns: [week, territory_id, product_id]}
    columns:
      - {name: week, data_type: date, description: The Monday of the week.}
      - name: territory_id
        data_type: string
        description: The sales territory.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_sales__dim_territory')", field: territory_id}}
      - name: product_id
        data_type: string
        description: The product.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_sales__dim_product')", field: product_id}}
      - {name: packs, data_type: bigint, description: Packs delivered to accounts.}
      - {name: days_of_therapy, data_type: bigint, description: Patient days of therapy in those packs.}
      - {name: market_days_of_therapy, data_type: bigint, description: "The same for the whole market, ours included."}
      - {name: revenue, data_type: "decimal(18,2)", description: Those packs at their price.}
      - {name: budget, data_type: "decimal(18,2)", description: Budgeted revenue.}
      - {name: latest_estimate, data_type: "decimal(18,2)", description: Revenue in the latest estimate.}

  - name: gld_sales__launch_to_date
    description: Each product's totals from its launch to the end of each week.
    constraints:
      - {type: primary_key, columns: [product_id, week]}
    columns:
      - name: product_id
        data_type: string
        description: The product.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_sales__dim_product')", field: product_id}}
      - {name: week, data_type: date, description: The Monday of the week.}
      - {name: weeks_on_market, data_type: bigint, description: 1 in the week of the launch.}
      - {name: packs, data_type: bigint, description: Packs since the launch.}
      - {name: days_of_therapy, data_type: bigint, description: Patient days of therapy since the launch.}
      - {name: revenue, data_type: "decimal(18,2)", description: Revenue since the launch.}

  - name: gld_sales__cube
    description: Performance at every level of manager, product and time. Filter on _level.
    columns:
      - {name: regional_manager, data_type: string, description: Who leads the region.}
      - {name: key_account_manager, data_type: string, description: Who looks after the accounts.}
      - {name: product_id, data_type: string, description: The product.}
      - {name: year, data_type: integer, description: The year of the week's Monday.}
      - {name: month, data_type: integer, description: Its month.}
      - {name: days_of_therapy, data_type: bigint, description: Patient days of therapy.}
      - {name: market_share, data_type: "decimal(12,4)", description: Our part of the market's days of therapy.}
      - {name: revenue, data_type: "decimal(18,2)", description: Actual revenue.}
      - {name: of_budget, data_type: "decimal(12,4)", description: Actual over budgeted revenue.}
      - {name: of_latest_estimate, data_type: "decimal(12,4)", description: Actual over estimated revenue.}
      - name: _level
        data_type: string
        description: The dimensions that the row is grouped by.
        data_tests: [not_null]
