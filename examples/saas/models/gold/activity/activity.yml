version: 2

models:
  - name: gld_activity__dim_user
    description: Each user, with no readable address or number.
    constraints:
      - {type: primary_key, columns: [user_id]}
    columns:
      - {name: user_id, data_type: string, description: The user.}
      - name: account_id
        data_type: string
        description: The account.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_customer__dim_account')", field: account_id}}
      - {name: email_token, data_type: string, description: Equal for equal addresses.}
      - {name: masked_phone, data_type: string, description: The last four digits.}
      - {name: signed_up_on, data_type: date, description: The day of the sign-up.}

  - name: gld_activity__fct_sessions
    description: One row for each session.
    constraints:
      - {type: primary_key, columns: [session_id]}
    columns:
      - {name: session_id, data_type: string, description: The id of its first event.}
      - name: user_id
        data_type: string
        description: The user.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_activity__dim_user')", field: user_id}}
      - name: account_id
        data_type: string
        description: The account.
        data_tests:
          - relationships: {arguments: {to: "ref('gld_customer__dim_account')", field: account_id}}
      - {name: week, data_type: date, description: The Monday of the week.}
      - {name: minutes, data_type: bigint, description: From its first event to its last.}
      - {name: events, data_type: bigint, description: How many it has.}

  - name: gld_activity__retention
    description: How many of each week's new users were active in each week since.
    constraints:
      - {type: primary_key, columns: [cohort, weeks_since]}
    columns:
      - {name: cohort, data_type: date, description: The Monday of the week of the sign-up.}
      - {name: weeks_since, data_type: integer, description: 0 in that week.}
      - {name: users, data_type: bigint, description: The size of the cohort.}
      - {name: active_users, data_type: bigint, description: Those with a session in the week.}
      - name: retention
        data_type: decimal(12,4)
        description: Their share.
        data_tests: [not_null]
