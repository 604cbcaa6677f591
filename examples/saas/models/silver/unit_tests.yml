unit_tests:
  - name: a_long_pause_begins_a_session
    model: slv_activity__sessions
    overrides: {vars: {session_gap_minutes: 30}}
    given:
      - input: ref('slv_activity__events')
        rows:
          - {event_id: a, user_id: u, occurred_at: "2025-01-06 09:00:00"}
          - {event_id: b, user_id: u, occurred_at: "2025-01-06 09:30:00"}
          - {event_id: c, user_id: u, occurred_at: "2025-01-06 10:00:01"}
    expect:
      rows:
        - {session_id: a, events: 2}
        - {session_id: c, events: 1}
