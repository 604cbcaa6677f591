version: 2

sources:
  - name: raw
    config:
      freshness: {warn_after: {count: 8, period: day}}
    tables:
      - {name: accounts, description: "Organisations that have begun a trial."}
      - {name: users, description: "Their users, with masked email and phone."}
      - {name: events, description: "What users do in the product."}
      - {name: subscriptions, description: "Each version of each subscription."}
      - {name: renewals, description: "The outcome of each quarterly renewal."}
      - {name: leads, description: "People who answered a campaign, with masked email and phone."}
