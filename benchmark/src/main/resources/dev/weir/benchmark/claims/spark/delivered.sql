create temporary view delivered (
  claim_id string, patient_id string, diagnosis_code string, service_date date,
  practitioner_id bigint, practitioner_role string, zip string, charge decimal(12, 2),
  payer string, place_of_service string, procedure_code bigint, units bigint,
  updated_at timestamp_ntz)
using csv options (
  path 'landing/claims-%s.csv.gz', header true, mode 'failfast',
  timestampNTZFormat 'yyyy-MM-dd HH:mm:ss')
