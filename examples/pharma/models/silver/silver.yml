version: 2

models:
  - name: slv_leads__claims
    description: Claim lines with their week. A run builds only the months in which claims were added, corrected or voided.
    data_tests:
      - unique_together: {arguments: {columns: [claim_id, patient_token, diagnosis_code]}}

  - name: slv_sales__demand
    description: Packs and days of therapy of all products, in the territory that the account had in that week.
    data_tests:
      - unique_together: {arguments: {columns: [week, territory_id, product_id]}}

  - name: slv_supply__movements
    description: What came into and left each distributor's stock in a week, beside the stock that it reported.
    data_tests:
      - unique_together: {arguments: {columns: [week, distributor_id, product_id]}}
