# Public data that was first replayed when the method was finished. Whoever changes the method
# because of a result here moves that set to tuned.yml.
sets:
  - name: taxi rides
    rows: >-
      select *, left(pickup, 10) as delivery from read_csv('taxis.csv', all_varchar = true)
      where pickup >= '2019-03'
    load: {event_time: pickup}
    measures: [distance, fare, tip, total]
    categories: [color, payment, pickup_borough]
    texts: [payment, pickup_zone, dropoff_borough]
  - name: earthquakes
    rows: >-
      select * exclude (day) replace (day as Date) from (
        select *, coalesce(try_strptime(Date, '%m/%d/%Y'), try_strptime(left(Date, 10), '%Y-%m-%d'))::date as day,
          date_trunc('month', day) as delivery
        from read_csv('earthquakes-23k.csv', all_varchar = true))
    load: {event_time: Date}
    measures: [Magnitude, Latitude]
  - name: share prices
    rows: >-
      select Date, stock, value, change, left(Date, 7) as delivery
      from read_csv('stockdata2.csv', all_varchar = true, header = true)
    load: {event_time: Date}
    measures: [value, change]
    categories: [stock]
    texts: [stock]
  - name: members of Congress
    rows: select *, start_date as delivery from read_csv('data_aging_congress.csv', all_varchar = true)
    load: {event_time: start_date}
    measures: [age_days, age_years, cmltv_cong]
    categories: [chamber, state_abbrev]
    texts: [chamber, bioname, bioguide_id]
  - name: police deaths
    rows: >-
      select person, dept_name, cause_short, date, canine, state, latitude, longitude,
        date_trunc('quarter', date::date) as delivery
      from read_csv('US-shooting-incidents.csv', all_varchar = true, header = true)
    load: {event_time: date}
    measures: [latitude, longitude]
    categories: [cause_short]
    texts: [person, dept_name, cause_short, state]
