version: 2

models:
  - name: gld_leads__dim_physician
    description: Each physician as of now.
    constraints:
      - {type: primary_key, columns: [npi]}
    columns:
      - {name: npi, data_type: string, description: The physician's identifier.}
      - {name: specialty, data_type: string, description: The present specialty.}
      - name: account_id
        data_type: string
        description: Where the physician now works.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_leads__dim_account')", field: account_id}}

  - name: gld_leads__dim_account
    description: Each account as of now.
    constraints:
      - {type: primary_key, columns: [account_id]}
    columns:
      - {name: account_id, data_type: string, description: The hospital or practice.}
      - name: territory_id
        data_type: string
        description: The sales territory.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_sales__dim_territory')", field: territory_id}}
      - name: tier
        data_type: string
        description: A and B are targets.
        data_tests:
          - accepted_values: {arguments: {values: [A, B, none]}}

  - name: gld_leads__fct_claims
    description: Each physician's weekly claims in our markets, with the account and the diagnosis mapping of that time.
    constraints:
      - {type: primary_key, columns: [npi, week]}
    columns:
      - name: npi
        data_type: string
        description: The rendering physician.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_leads__dim_physician')", field: npi}}
      - {name: week, data_type: date, description: The Monday of the week.}
      - name: account_id
        data_type: string
        description: Where the physician worked in that week.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_leads__dim_account')", field: account_id}}
      - {name: claims, data_type: bigint, description: Claims with a diagnosis in one of our markets.}
      - {name: patients, data_type: bigint, description: Distinct patients of those claims.}
      - {name: charges, data_type: "decimal(18,2)", description: What was charged for them.}

  - name: gld_leads__unusual_activity
    description: Weeks in which a physician at a target account passed the thresholds in dbt_project.yml, with the representative of that time.
    constraints:
      - {type: primary_key, columns: [npi, week]}
    columns:
      - {name: npi, data_type: string, description: The physician.}
      - {name: week, data_type: date, description: The Monday of the week.}
      - {name: specialty, data_type: string, description: The specialty in that week.}
      - {name: account_id, data_type: string, description: The account in that week.}
      - name: representative_email
        data_type: string
        description: Who is told.
        data_tests: [not_null]
      - {name: claims, data_type: bigint, description: The week's claims in our markets.}
      - {name: usual_claims, data_type: "decimal(12,2)", description: The mean of the weeks before.}
