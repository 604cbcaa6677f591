contract:
  name: leads_unusual_activity
  model: gld_leads__unusual_activity
  version: "1.0"
  owner: commercial-analytics
  description: What the field force's CRM may rely on.
  schema:
    - {name: npi, type: string, primary_key: true, constraints: [{type: pattern, pattern: '^[0-9]{10}$'}]}
    - {name: week, type: date, primary_key: true}
    - {name: representative_email, type: string, required: true}
    - {name: claims, type: integer, required: true, constraints: [{type: range, min: 1}]}
