loads:
  - name: raw.claims
    from: {files: landing/claims-*.csv.gz, settle: 0}
    where: practitioner_role = 'RND'
    columns: {zip: varchar, charge: "decimal(12,2)"}
    mode: upsert
    key: [claim_id, patient_id, diagnosis_code]
    order_by: updated_at
    partition_by: [month(service_date)]
    event_time: service_date

  - name: raw.diagnoses
    from: {files: landing/diagnoses.csv, settle: 0}
    mode: replace
