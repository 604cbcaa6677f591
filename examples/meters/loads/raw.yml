loads:
  # One generated file a month, with one cumulative reading for each of 200 subscribers.
  - name: raw.readings
    from: {files: landing/*.csv}
    mode: upsert
    key: [subscriber, period]
    event_time: period
