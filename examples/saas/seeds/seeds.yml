version: 2

seeds:
  - name: features
    description: What the product can do.
    columns:
      - {name: feature_id, data_tests: [unique]}
  - name: campaigns
    description: Where leads come from.
    config:
      column_types: {cost_per_lead: "decimal(12,2)"}
    columns:
      - {name: campaign_id, data_tests: [unique]}
