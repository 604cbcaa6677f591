version: 2

models:
  - name: brz_leads__claims
    description: One row for each claim, patient and diagnosis.
    columns:
      - {name: claim_id, data_tests: [not_null]}

  - name: brz_leads__physicians
    description: Each version of each physician.
    columns:
      - {name: npi, data_tests: [not_null]}

  - name: brz_leads__affiliations
    description: Each version of a physician's affiliation.
    columns:
      - {name: npi, data_tests: [not_null]}

  - name: brz_leads__account_targets
    description: Each version of an account's territory and tier.
    columns:
      - {name: account_id, data_tests: [not_null]}

  - name: brz_leads__icd_mappings
    description: Each version of a diagnosis code's market.
    columns:
      - {name: diagnosis_code, data_tests: [not_null]}

  - name: brz_supply__shipments
    description: Packs shipped ex factory in a week.
    columns:
      - {name: packs, data_tests: [not_null]}

  - name: brz_supply__inventory
    description: Packs in stock at the end of a week.
    columns:
      - {name: packs_on_hand, data_tests: [not_null]}

  - name: brz_supply__deliveries
    description: Packs delivered to an account in a week.
    columns:
      - {name: packs, data_tests: [not_null]}

  - name: brz_sales__competitor_sales
    description: Competitors' packs sold to an account in a week.
    columns:
      - {name: packs, data_tests: [not_null]}

  - name: brz_sales__plans
    description: Planned revenue of a week.
    columns:
      - {name: revenue, data_tests: [not_null]}
