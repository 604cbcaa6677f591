version: 2

models:
  - name: gld_marketing__dim_campaign
    description: Where leads come from.
    constraints:
      - {type: primary_key, columns: [campaign_id]}
    columns:
      - {name: campaign_id, data_type: string, description: The campaign.}
      - name: channel
        data_type: string
        description: Its kind.
        data_tests:
          - accepted_values: {arguments: {values: [paid, owned, partner]}}
      - {name: cost_per_lead, data_type: "decimal(12,2)", description: What a lead costs.}

  - name: gld_marketing__fct_leads
    description: How far each lead has come. The token of the lead's address finds the user.
    constraints:
      - {type: primary_key, columns: [lead_id]}
    columns:
      - {name: lead_id, data_type: string, description: The lead.}
      - name: campaign_id
        data_type: string
        description: Its campaign.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_marketing__dim_campaign')", field: campaign_id}}
      - {name: created_on, data_type: date, description: When it came.}
      - {name: is_qualified, data_type: boolean, description: Whether sales accepted it.}
      - {name: began_trial, data_type: boolean, description: Whether it became a user.}
      - {name: has_paid, data_type: boolean, description: Whether that user's account has ever paid.}

  - name: gld_marketing__funnel
    description: Each campaign's way from leads to customers.
    constraints:
      - {type: primary_key, columns: [campaign_id]}
    columns:
      - {name: campaign_id, data_type: string, description: The campaign.}
      - {name: leads, data_type: bigint, description: Its leads.}
      - {name: qualified, data_type: bigint, description: Those that sales accepted.}
      - {name: trials, data_type: bigint, description: Those that began a trial.}
      - {name: customers, data_type: bigint, description: Those that have paid.}
      - name: conversion
        data_type: decimal(12,4)
        description: Customers over leads.
        data_tests: [not_null]
      - {name: cost_per_customer, data_type: "decimal(12,2)", description: Null if it has won none.}
