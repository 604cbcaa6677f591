name: saas

vars:
  # A longer pause between two events of a user begins a new session.
  session_gap_minutes: 30
  # A paying account is at risk after this many weeks without a session.
  quiet_weeks: 3

models:
  saas:
    bronze: {+materialized: view}
    silver: {+materialized: table}
    gold:
      +materialized: table
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}
