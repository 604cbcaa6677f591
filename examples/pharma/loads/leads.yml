loads:
  # A file for each month of history, then weekly updates that add, correct and void claims.
  - name: raw.claims
    from: {files: landing/claims/*.csv.gz}
    where: practitioner_role = 'RND'
    columns: {npi: varchar, charge: "decimal(12,2)"}
    mode: upsert
    key: [claim_id, patient_id, diagnosis_code]
    order_by: processed_on
    deleted_when: status = 'void'
    event_time: service_date
    partition_by: [month(service_date)]
    pii:
      patient_id: {subject: patient, mask: tokenize}
    rules:
      - name: known_physician
        column: npi
        references: {to: "source('raw', 'physicians')"}
        else: quarantine

  # The dimensions come as changes, and keep every version.
  - name: raw.physicians
    from: {files: landing/physicians}
    columns: {npi: varchar}
    mode: upsert
    key: [npi]
    order_by: effective_on
    scd: 2

  - name: raw.affiliations
    from: {files: landing/affiliations}
    columns: {npi: varchar}
    mode: upsert
    key: [npi]
    order_by: effective_on
    scd: 2

  - name: raw.account_targets
    from: {files: landing/account_targets}
    mode: upsert
    key: [account_id]
    order_by: effective_on
    scd: 2

  - name: raw.icd_mappings
    from: {files: landing/icd_mappings}
    mode: upsert
    key: [diagnosis_code]
    order_by: effective_on
    scd: 2
