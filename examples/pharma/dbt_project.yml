name: pharma

vars:
  # A physician's week is unusual if it has this many claims in our markets,
  lead_min_claims: 10
  # and this many times the mean of the weeks before it.
  lead_min_factor: 3
  lead_usual_weeks: 12

models:
  pharma:
    bronze: {+materialized: view}
    silver: {+materialized: table}
    gold:
      +materialized: table
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}
