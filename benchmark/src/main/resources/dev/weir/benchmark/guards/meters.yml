sets:
  - name: meters
    rows: select *, period as delivery from read_csv('readings_*.csv', all_varchar = true)
    load: {event_time: period}
    measures: [index]
    categories: [region, type]
    texts: [subscriber, region, type]
