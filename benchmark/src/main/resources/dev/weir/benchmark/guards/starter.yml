# The public data with which the method began.
sets:
  - name: bird strikes
    source: FAA and NOAA, through vega-datasets
    rows: select *, left("Flight Date", 7) as delivery from read_csv('birdstrikes.csv', all_varchar = true)
    load: {event_time: Flight Date}
    measures: [Speed IAS in knots]
    categories: [Phase of flight, Wildlife Size, Time of day]
    texts: [Airport Name, Aircraft Make Model, Origin State, Wildlife Species]
  - name: weather
    source: FAA and NOAA, through vega-datasets
    rows: select *, left(date, 7) as delivery from read_csv('weather.csv', all_varchar = true)
    load: {event_time: date}
    measures: [precipitation, temp_max, temp_min, wind]
    categories: [location]
    texts: [location, weather]
  - name: births
    source: fivethirtyeight/data (CC BY 4.0)
    rows: select *, make_date(year, month, date_of_month) as day, year * 100 + month as delivery from 'us_births.csv'
    load: {event_time: day}
    measures: [births]
    categories: [day_of_week]
  # Before 2000 the synthetic patients have hardly a row a year.
  - name: encounters
    source: Synthea, through OHDSI/dbt-synthea (Apache-2.0)
    rows: >-
      select *, left(START, 4) as delivery from read_csv('synthea/encounters.csv', all_varchar = true)
      where START > '2000'
    load: {event_time: START}
    measures: [BASE_ENCOUNTER_COST, TOTAL_CLAIM_COST]
    categories: [ENCOUNTERCLASS]
    texts: [PATIENT, ENCOUNTERCLASS, DESCRIPTION]
  - name: claims
    source: Synthea, through OHDSI/dbt-synthea (Apache-2.0)
    rows: >-
      select *, left(SERVICEDATE, 4) as delivery from read_csv('synthea/claims.csv', all_varchar = true)
      where SERVICEDATE > '2000'
    # The first years have 0 for every insurance, so the ids would be taken for numbers.
    load:
      event_time: SERVICEDATE
      columns: {PRIMARYPATIENTINSURANCEID: varchar, SECONDARYPATIENTINSURANCEID: varchar}
    categories: [DEPARTMENTID, HEALTHCARECLAIMTYPEID1]
    texts: [PATIENTID, PROVIDERID, STATUS1]
