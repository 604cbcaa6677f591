select distributor_id, manager_email
from {{ ref('distributors') }}
