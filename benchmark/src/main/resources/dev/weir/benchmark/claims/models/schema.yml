models:
  - name: claim_lines
    columns:
      - name: line_id
        data_tests: [unique, not_null]
      - name: claim_id
        data_tests: [not_null]
      - name: patient_id
        data_tests: [not_null]
      - name: diagnosis_code
        data_tests:
          - not_null
          - relationships:
              arguments: {to: "source('raw', 'diagnoses')", field: diagnosis_code}
      - name: service_date
        data_tests: [not_null]
      - name: charge
        data_tests: [not_null]
      - name: payer
        data_tests:
          - accepted_values:
              arguments: {values: [Medicare, Medicaid, Commercial, Self pay]}
      - name: place_of_service
        data_tests:
          - accepted_values:
              arguments: {values: [office, inpatient, emergency, telehealth]}
