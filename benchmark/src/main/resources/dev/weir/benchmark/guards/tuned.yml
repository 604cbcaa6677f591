# Public data whose results were studied while the method was made.
sets:
  - name: bird strikes
    rows: select *, left("Flight Date", 7) as delivery from read_csv('birdstrikes.csv', all_varchar = true)
    load: {event_time: Flight Date}
    measures: [Speed IAS in knots]
    categories: [Phase of flight, Wildlife Size, Time of day]
    texts: [Airport Name, Aircraft Make Model, Origin State, Wildlife Species]
  - name: weather
    rows: select *, left(date, 7) as delivery from read_csv('weather.csv', all_varchar = true)
    load: {event_time: date}
    measures: [precipitation, temp_max, temp_min, wind]
    categories: [location]
    texts: [location, weather]
  - name: births
    rows: select *, make_date(year, month, date_of_month) as day, year * 100 + month as delivery from 'us_births.csv'
    load: {event_time: day}
    measures: [births]
    categories: [day_of_week]
  # Before 2000 the synthetic patients have hardly a row a year.
  - name: encounters
    rows: >-
      select *, left(START, 4) as delivery from read_csv('synthea/encounters.csv', all_varchar = true)
      where START > '2000'
    load: {event_time: START}
    measures: [BASE_ENCOUNTER_COST, TOTAL_CLAIM_COST]
    categories: [ENCOUNTERCLASS]
    texts: [PATIENT, ENCOUNTERCLASS, DESCRIPTION]
  - name: claims
    rows: >-
      select *, left(SERVICEDATE, 4) as delivery from read_csv('synthea/claims.csv', all_varchar = true)
      where SERVICEDATE > '2000'
    # The first years have 0 for every insurance, so the ids would be taken for numbers.
    load:
      event_time: SERVICEDATE
      columns: {PRIMARYPATIENTINSURANCEID: varchar, SECONDARYPATIENTINSURANCEID: varchar}
    categories: [DEPARTMENTID, HEALTHCARECLAIMTYPEID1]
    texts: [PATIENTID, PROVIDERID, STATUS1]
  - name: flights
    rows: >-
      select * replace (strptime(date, '%Y/%m/%d %H:%M') as date), left(date, 10) as delivery
      from 'flights-20k.json'
    load: {event_time: date}
    measures: [delay, distance]
    texts: [origin, destination]
  - name: stock index
    rows: select *, left(date, 7) as delivery from read_csv('sp500-2000.csv', all_varchar = true)
    load: {event_time: date}
    measures: [close, volume]
  - name: unemployment
    rows: >-
      select * replace (left(date::varchar, 10) as date), year * 100 + month as delivery
      from 'unemployment-across-industries.json'
    load: {event_time: date}
    measures: [count, rate]
    categories: [series]
    texts: [series]
  - name: air quality
    rows: >-
      select *, make_timestamp(year, month, day, hour, 0, 0) as time, date_trunc('week', time) as delivery
      from read_csv('pollution.csv', nullstr = 'NA')
    load: {event_time: time}
    measures: [pm2.5, PRES, Iws]
    categories: [cbwd]
    texts: [cbwd]
  - name: tweets
    rows: >-
      select * replace (strptime(created_at, '%m/%d/%y %H:%M') as created_at),
        date_trunc('month', strptime(created_at, '%m/%d/%y %H:%M')) as delivery
      from read_csv('BarackObama.csv', all_varchar = true, ignore_errors = true)
    load: {event_time: created_at}
    measures: [replies, retweets, favorites]
    texts: [text, url, user]
  - name: animal complaints
    rows: >-
      select *, date_trunc('day', "Created Date") as delivery from (
        select * replace (
          strptime("Created Date", '%m/%d/%Y %H:%M') as "Created Date",
          strptime("Closed Date", '%m/%d/%Y %H:%M') as "Closed Date",
          strptime("Due Date", '%m/%d/%Y %H:%M') as "Due Date",
          strptime("Resolution Action Updated Date", '%m/%d/%Y %H:%M') as "Resolution Action Updated Date")
        from read_csv('311_Animals_short.csv', all_varchar = true))
    load: {event_time: Created Date}
    measures: [Latitude, X Coordinate (State Plane)]
    categories: [Agency, Complaint Type, Borough]
    texts: [Descriptor, Incident Address, City, Borough]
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
