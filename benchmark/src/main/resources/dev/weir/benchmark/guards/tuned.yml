# Public data whose results were studied while the method was made.
sets:
  - name: flights
    source: vega-datasets
    rows: >-
      select * replace (strptime(date, '%Y/%m/%d %H:%M') as date), left(date, 10) as delivery
      from 'flights-20k.json'
    load: {event_time: date}
    measures: [delay, distance]
    texts: [origin, destination]
  - name: stock index
    source: vega-datasets
    rows: select *, left(date, 7) as delivery from read_csv('sp500-2000.csv', all_varchar = true)
    load: {event_time: date}
    measures: [close, volume]
  - name: unemployment
    source: vega-datasets
    rows: >-
      select * replace (left(date::varchar, 10) as date), year * 100 + month as delivery
      from 'unemployment-across-industries.json'
    load: {event_time: date}
    measures: [count, rate]
    categories: [series]
    texts: [series]
  - name: air quality
    source: Beijing's air quality, through jbrownlee/Datasets
    rows: >-
      select *, make_timestamp(year, month, day, hour, 0, 0) as time, date_trunc('week', time) as delivery
      from read_csv('pollution.csv', nullstr = 'NA')
    load: {event_time: time}
    measures: [pm2.5, PRES, Iws]
    categories: [cbwd]
    texts: [cbwd]
  - name: tweets
    source: fivethirtyeight/data (CC BY 4.0)
    rows: >-
      select * replace (strptime(created_at, '%m/%d/%y %H:%M') as created_at),
        date_trunc('month', strptime(created_at, '%m/%d/%y %H:%M')) as delivery
      from read_csv('BarackObama.csv', all_varchar = true, ignore_errors = true)
    load: {event_time: created_at}
    measures: [replies, retweets, favorites]
    texts: [text, url, user]
  - name: animal complaints
    source: New York's 311 requests, through plotly/datasets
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
    source: New York taxi rides, through mwaskom/seaborn-data
    rows: >-
      select *, left(pickup, 10) as delivery from read_csv('taxis.csv', all_varchar = true)
      where pickup >= '2019-03'
    load: {event_time: pickup}
    measures: [distance, fare, tip, total]
    categories: [color, payment, pickup_borough]
    texts: [payment, pickup_zone, dropoff_borough]
  - name: earthquakes
    source: plotly/datasets
    rows: >-
      select * exclude (day) replace (day as Date) from (
        select *, coalesce(try_strptime(Date, '%m/%d/%Y'), try_strptime(left(Date, 10), '%Y-%m-%d'))::date as day,
          date_trunc('month', day) as delivery
        from read_csv('earthquakes-23k.csv', all_varchar = true))
    load: {event_time: Date}
    measures: [Magnitude, Latitude]
  - name: share prices
    source: plotly/datasets
    rows: >-
      select Date, stock, value, change, left(Date, 7) as delivery
      from read_csv('stockdata2.csv', all_varchar = true, header = true)
    load: {event_time: Date}
    measures: [value, change]
    categories: [stock]
    texts: [stock]
  - name: members of Congress
    source: fivethirtyeight/data (CC BY 4.0)
    rows: select *, start_date as delivery from read_csv('data_aging_congress.csv', all_varchar = true)
    load: {event_time: start_date}
    measures: [age_days, age_years, cmltv_cong]
    categories: [chamber, state_abbrev]
    texts: [chamber, bioname, bioguide_id]
  - name: police deaths
    source: plotly/datasets
    rows: >-
      select person, dept_name, cause_short, date, canine, state, latitude, longitude,
        date_trunc('quarter', date::date) as delivery
      from read_csv('US-shooting-incidents.csv', all_varchar = true, header = true)
    load: {event_time: date}
    measures: [latitude, longitude]
    categories: [cause_short]
    texts: [person, dept_name, cause_short, state]
  - name: football matches
    source: vega-datasets
    rows: select *, left(date::varchar, 7) as delivery from 'football.json'
    load: {event_time: date}
    measures: [home_score, away_score]
    categories: [division]
    texts: [division, home_team, away_team]
  - name: daily quotes
    source: plotly/datasets
    rows: >-
      select * exclude (column00), date_trunc('week', Date::date) as delivery
      from read_csv('dash-stock-ticker-demo.csv', all_varchar = true, header = true)
    load: {event_time: Date}
    measures: [Open, Close, Volume]
    categories: [Stock]
    texts: [Stock]
  - name: online purchases
    source: plotly/datasets
    rows: >-
      select * replace (strptime("Order Date", '%m/%d/%Y')::date as "Order Date"),
        date_trunc('month', strptime("Order Date", '%m/%d/%Y')) as delivery
      from read_csv('amazon-purchases-sample.csv', all_varchar = true)
    load: {event_time: Order Date}
    measures: [Purchase Price Per Unit, Quantity]
    categories: [Shipping Address State]
    texts: [Shipping Address State, Title, Category]
  - name: relief pitchers
    source: fivethirtyeight/data (CC BY 4.0)
    rows: select *, year as delivery from read_csv('goose_rawdata.csv', all_varchar = true)
    load: {event_time: year}
    measures: [goose_eggs, ppf, gwar]
    categories: [league, team]
    texts: [name, team, league]
  - name: basketball players
    source: fivethirtyeight/data (CC BY 4.0)
    rows: select *, season as delivery from read_csv('historical_RAPTOR_by_player.csv', all_varchar = true)
    load: {event_time: season}
    measures: [poss, mp, war_total]
    texts: [player_name, player_id]
  - name: poll averages
    source: fivethirtyeight/data (CC BY 4.0)
    rows: >-
      select * replace (strptime(modeldate, '%m/%d/%Y')::date as modeldate),
        date_trunc('week', strptime(modeldate, '%m/%d/%Y')) as delivery
      from read_csv('impeachment_topline.csv', all_varchar = true)
    load: {event_time: modeldate}
    measures: [yes_estimate, no_estimate]
    categories: [party, category_group]
    texts: [party, category_group, subgroup]
  - name: bird counts
    source: the R package bayesrules
    rows: select * exclude (rownames), year as delivery from read_csv('bird_counts.csv', all_varchar = true)
    # The first years have whole hours, so the later fractions would not fit.
    load: {event_time: year, columns: {hours: double}}
    measures: [count, hours, count_per_hour, count_per_week]
    categories: [species]
    texts: [species, species_latin]
  - name: mortality
    source: the R package fpp3
    rows: >-
      select * exclude (rownames), date_trunc('month', strptime(Week || '-1', '%G W%V-%u')) as delivery
      from read_csv('aus_mortality.csv', all_varchar = true)
    load: {event_time: Week}
    measures: [Deaths, Mortality]
    categories: [Sex, Age]
    texts: [Sex, Age]
  - name: seat forecasts
    source: the R package fivethirtyeight
    rows: >-
      select * exclude (rownames), forecastdate as delivery
      from read_csv('senate_seat_forecast.csv', all_varchar = true)
    load: {event_time: forecastdate}
    measures: [win_probability, voteshare, p10_voteshare, p90_voteshare]
    categories: [state, party, model]
    texts: [state, candidate, party, model]
  - name: trapped rodents
    source: complete of the R package ratdat
    rows: >-
      select * exclude (rownames), try(make_date(year::int, month::int, day::int)) as date, date as delivery
      from read_csv('ratdat-complete.csv', all_varchar = true) where date is not null
    load: {event_time: date}
    measures: [hindfoot_length, weight]
    categories: [species_id, sex, genus]
    texts: [species_id, sex, genus, species]
  - name: storm tracks
    source: the R package dplyr
    rows: >-
      select * exclude (rownames), make_timestamp(year::int, month::int, day::int, hour::int, 0, 0) as time,
        date_trunc('month', time) as delivery
      from read_csv('storms.csv', all_varchar = true)
    load: {event_time: time}
    measures: [lat, long, wind, pressure]
    categories: [status]
    texts: [name, status]
  - name: visitor arrivals
    source: the R package fpp3
    rows: >-
      select * exclude (rownames) replace (strftime(strptime(Month, '%Y %b'), '%Y-%m') as Month),
        strptime(Month, '%Y %b') as delivery
      from read_csv('aus_inbound.csv', all_varchar = true)
    load: {event_time: Month}
    measures: [Count]
    categories: [Country, Purpose]
    texts: [Country, Purpose]
  - name: background checks
    source: the FBI, through BuzzFeedNews/nics-firearm-background-checks
    rows: select *, month as delivery from read_csv('nics-firearm-background-checks.csv', all_varchar = true)
    load: {event_time: month}
    measures: [permit, permit_recheck, handgun, long_gun]
    categories: [state]
    texts: [state]
  - name: retail sales
    source: Chen, Sain and Guo's Online Retail, through data/retail-data/by-day of databricks/Spark-The-Definitive-Guide
    rows: select *, left(InvoiceDate, 10) as delivery from read_csv('retail/*.csv', all_varchar = true)
    load: {event_time: InvoiceDate}
    measures: [Quantity, UnitPrice]
    categories: [Country]
    texts: [InvoiceNo, StockCode, Description, Country]
  - name: home sales
    source: the R package ggplot2
    rows: >-
      select * exclude (rownames) replace (make_date(year::int, month::int, 1) as date),
        year::int * 4 + (month::int - 1) // 3 as delivery
      from read_csv('txhousing.csv', all_varchar = true)
    load: {event_time: date}
    measures: [sales, volume, median, listings]
    categories: [city]
    texts: [city]
  - name: livestock
    source: the R package tsibbledata
    rows: >-
      select * exclude (rownames) replace (strftime(strptime(Month, '%Y %b'), '%Y-%m') as Month),
        strptime(Month, '%Y %b') as delivery
      from read_csv('aus_livestock.csv', all_varchar = true)
    load: {event_time: Month}
    measures: [Count]
    categories: [Animal, State]
    texts: [Animal, State]
  - name: hospital beds
    source: San Francisco's hospitals, through the R package MedDataSets
    rows: >-
      select * exclude (rownames), date_trunc('week', date::date) as delivery
      from read_csv('covid19sf_hospital_df.csv', all_varchar = true)
    load: {event_time: date}
    measures: [count]
    categories: [hospital, bed_type, status]
    texts: [hospital, bed_type, status]
  - name: airport weather
    source: data-raw/weather.csv of tidyverse/nycflights13 (CC0)
    rows: >-
      select *, make_date(year::int, month::int, day::int) as delivery
      from read_csv('nycflights13-weather.csv', all_varchar = true, nullstr = 'NA')
    load: {event_time: time_hour}
    measures: [temp, dewp, humid, wind_dir]
    categories: [origin]
    texts: [origin]
  - name: hotel bookings
    source: the R package modeldata
    rows: >-
      select * exclude (rownames), date_trunc('week', arrival_date::date) as delivery
      from read_csv('hotel_rates.csv', all_varchar = true)
    load: {event_time: arrival_date}
    measures: [avg_price_per_room, lead_time, stays_in_weekend_nights, stays_in_week_nights]
    categories: [meal, country, market_segment]
    texts: [meal, country, market_segment, distribution_channel]
  - name: airline passengers
    source: the R package tsibbledata
    rows: >-
      select * exclude (rownames), date_trunc('month', strptime(Week || '-1', '%G W%V-%u')) as delivery
      from read_csv('ansett.csv', all_varchar = true)
    load: {event_time: Week}
    measures: [Passengers]
    categories: [Airports, Class]
    texts: [Airports, Class]
  - name: vehicle thefts
    source: the R package crimedatasets
    rows: >-
      select * exclude (rownames), date_trunc('week', left(date_single, 10)::date) as delivery
      from read_csv('vehiclethefts_tbl_df.csv', all_varchar = true)
    load: {event_time: date_single}
    measures: [longitude, latitude]
    categories: [location_type, location_category]
    texts: [location_type, location_category]
  - name: contagious diseases
    source: the R package dslabs
    rows: >-
      select * exclude (rownames), year as delivery
      from read_csv('us_contagious_diseases.csv', all_varchar = true)
    load: {event_time: year}
    measures: [weeks_reporting, count, population]
    categories: [disease, state]
    texts: [disease, state]
  - name: overnight trips
    source: the R package tsibble
    rows: select * exclude (rownames), Quarter as delivery from read_csv('tourism.csv', all_varchar = true)
    load: {event_time: Quarter}
    measures: [Trips]
    categories: [Region, State, Purpose]
    texts: [Region, State, Purpose]
  - name: use of force
    source: Minneapolis, through the R package openintro
    rows: >-
      select * exclude (rownames), left(response_datetime, 7) as delivery
      from read_csv('mn_police_use_of_force.csv', all_varchar = true)
    load: {event_time: response_datetime}
    measures: [age]
    categories: [problem, is_911_call, primary_offense]
    texts: [problem, is_911_call, primary_offense, subject_injury]
  - name: exchange rates
    source: data/monthly.csv of datasets/exchange-rates (PDDL)
    rows: >-
      select *, date_trunc('quarter', Date::date) as delivery
      from read_csv('exchange-rates-monthly.csv', all_varchar = true)
    load: {event_time: Date}
    measures: [Exchange rate]
    categories: [Country]
    texts: [Country]
  - name: police shootings
    source: the R package crimedatasets
    rows: >-
      select * exclude (rownames), left(date, 7) as delivery
      from read_csv('police_shootings_tbl_df.csv', all_varchar = true)
    load: {event_time: date}
    measures: [age]
    categories: [manner_of_death, armed, gender]
    texts: [manner_of_death, armed, gender, race]
  - name: coffee imports
    source: the R package stevedata
    rows: select * exclude (rownames), year as delivery from read_csv('coffee_imports.csv', all_varchar = true)
    load: {event_time: year}
    measures: [value, pop]
    categories: [country, iso2c, member]
    texts: [country, iso2c]
  - name: populations
    source: the World Bank, through the R package gt
    rows: select * exclude (rownames), year as delivery from read_csv('countrypops.csv', all_varchar = true)
    load: {event_time: year}
    measures: [population]
    categories: [country_name, country_code_2, country_code_3]
    texts: [country_name, country_code_2, country_code_3]
  - name: playoff batting
    source: the R package Lahman
    rows: select * exclude (rownames), yearID as delivery from read_csv('BattingPost.csv', all_varchar = true)
    load: {event_time: yearID}
    measures: [G, AB, R, H]
    categories: [round, teamID, lgID]
    texts: [round, playerID, teamID, lgID]
  - name: outfielders
    source: the R package Lahman
    rows: select * exclude (rownames), yearID as delivery from read_csv('FieldingOFsplit.csv', all_varchar = true)
    load: {event_time: yearID}
    measures: [G, GS, InnOuts, PO]
    categories: [teamID, lgID, POS]
    texts: [playerID, teamID, lgID, POS]
  # The source gives only the number of the day, so the first date is made up.
  - name: virus tests
    source: the R package medicaldata
    rows: >-
      select * exclude (rownames, pan_day), date '2020-03-01' + pan_day::int as day, day as delivery
      from read_csv('covid_testing.csv', all_varchar = true)
    load: {event_time: day}
    measures: [age, ct_result, col_rec_tat, rec_ver_tat]
    categories: [gender, test_id, clinic_name]
    texts: [fake_first_name, fake_last_name, gender, test_id]
  - name: country indicators
    source: Gapminder, through the R package dslabs
    rows: select * exclude (rownames), year as delivery from read_csv('gapminder.csv', all_varchar = true)
    load: {event_time: year}
    measures: [infant_mortality, life_expectancy, fertility, population]
    categories: [country, continent, region]
    texts: [country, continent, region]
  - name: departures
    source: the R package openintro
    rows: >-
      select *, date as delivery from (
        select * exclude (rownames), make_date(year::int, month::int, day::int) as date
        from read_csv('nycflights.csv', all_varchar = true))
    load: {event_time: date}
    measures: [dep_delay, arr_delay, air_time, distance]
    categories: [carrier, origin, dest]
    texts: [carrier, tailnum, origin, dest]
  - name: offences
    source: the R package fpp3
    rows: >-
      select * exclude (rownames) replace (strftime(strptime(Month, '%Y %b'), '%Y-%m') as Month),
        date_trunc('quarter', strptime(Month, '%Y %b')) as delivery
      from read_csv('nsw_offences.csv', all_varchar = true)
    load: {event_time: Month}
    measures: [Count]
    categories: [Type]
    texts: [Type]
  - name: league matches
    source: the R package vcd
    rows: >-
      select * exclude (rownames), date_trunc('quarter', left(Date, 10)::date) as delivery
      from read_csv('Bundesliga.csv', all_varchar = true) where Date is not null
    load: {event_time: Date}
    measures: [HomeGoals, AwayGoals]
    categories: [HomeTeam, AwayTeam]
    texts: [HomeTeam, AwayTeam]
  - name: game releases
    source: Steam Spy, through data/2019/2019-07-30/video_games.csv of rfordatascience/tidytuesday
    rows: >-
      select *, date_trunc('week', release_date::date) as delivery
      from (select * exclude (number) replace (try_strptime(release_date, '%b %d, %Y')::date as release_date) from read_csv('video_games.csv', all_varchar = true, nullstr = ['NA', '']))
      where release_date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: release_date
      columns: {price: double}
    measures: [price, average_playtime, median_playtime]
    categories: [owners]
    texts: [game, owners, developer, publisher]
  - name: arrests
    source: Jefferson County, Texas, through data/clean/all_class_c_arrests.csv of BuzzFeedNews/2016-01-port-arthur-arrests
    rows: >-
      select *, date_trunc('week', left("ARREST DT", 10)::date) as delivery
      from (select * exclude ("#") from read_csv('all_class_c_arrests.csv', all_varchar = true))
      where "ARREST DT" is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: ARREST DT
      columns: {"WARRANT #": varchar}
    measures: [BOND, days_served]
    categories: [OFFENSE, "WARRANT #", FILED BY]
    texts: [OFFENSE, "WARRANT #", FILED BY, RACE_SEX]
  - name: pitches
    source: Major League Baseball's PITCHf/x, through the R package Stat2Data
    rows: >-
      select *, left(Time, 10)::date as delivery
      from (select * exclude (rownames) from read_csv('Kershaw.csv', all_varchar = true))
      where Time is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Time
      columns: {StartSpeed: double, EndSpeed: double, HDev: double, VDev: double, HPos: double, VPos: double}
    measures: [StartSpeed, EndSpeed, HDev, VDev]
    categories: [Outcome, Class, Result]
    texts: [Outcome, Class, Result, Swing]
  - name: bike trips
    source: Citi Bike, through the R package tsibbledata
    rows: >-
      select *, date_trunc('week', left(start_time, 10)::date) as delivery
      from (select * exclude (rownames) from read_csv('nyc_bikes.csv', all_varchar = true))
      where start_time is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: start_time
      columns: {start_lat: double, start_long: double, end_lat: double, end_long: double}
    measures: [start_lat, start_long, end_lat, end_long]
    categories: [type, gender]
    texts: [type, gender]
  - name: approval polls
    source: FiveThirtyEight, through the R package fivethirtyeight
    rows: >-
      select *, date_trunc('week', left(end_date, 10)::date) as delivery
      from (select * exclude (rownames) from read_csv('trump_approval_poll.csv', all_varchar = true))
      where end_date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: end_date
      columns: {weight: double, approve: double, disapprove: double, adjusted_approve: double, adjusted_disapprove: double}
    measures: [sample_size, approve, disapprove, adjusted_approve]
    categories: [subgroup, pollster, grade]
    texts: [subgroup, pollster, grade, population]
  - name: house price index
    source: Freddie Mac, through data/2019/2019-02-05/state_hpi.csv of rfordatascience/tidytuesday
    rows: >-
      select *, period as delivery
      from (select *, strftime(make_date(year::int, month::int, 1), '%Y-%m') as period from read_csv('state_hpi.csv', all_varchar = true))
      where period is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: period
      columns: {price_index: double, us_avg: double}
    measures: [price_index, us_avg]
    categories: [state]
    texts: [state]
  - name: animal rescues
    source: the London Fire Brigade, through data/2021/2021-06-29/animal_rescues.csv of rfordatascience/tidytuesday
    rows: >-
      select *, date_trunc('quarter', date_time_of_call::date) as delivery
      from (select * replace (strptime(date_time_of_call, '%d/%m/%Y %H:%M') as date_time_of_call) from read_csv('animal_rescues.csv', all_varchar = true, nullstr = ['NA', 'NULL', '']))
      where date_time_of_call is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date_time_of_call
      columns: {latitude: double, longitude: double}
    measures: [pump_count, pump_hours_total, hourly_notional_cost, incident_notional_cost]
    categories: [fin_year, type_of_incident, animal_group_parent]
    texts: [fin_year, type_of_incident, final_description, animal_group_parent]
  - name: suicide rates
    source: the WHO and the World Bank, compiled on Kaggle, through Suicide data.csv of MainakRepositor/Datasets
    rows: >-
      select *, year::int as delivery
      from read_csv('suicide_rates.csv', all_varchar = true)
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {suicides/100k pop: double, HDI for year: double}
    measures: [suicides_no, population, suicides/100k pop, "gdp_per_capita ($)"]
    categories: [country, sex, age]
    texts: [country, sex, age, country-year]
  - name: ride accidents
    source: Saferparks, through data/2019/2019-09-10/saferparks.csv of rfordatascience/tidytuesday, converted from Windows-1252 to UTF-8
    rows: >-
      select *, date_trunc('month', acc_date::date) as delivery
      from (select * replace (strptime(acc_date, '%m/%d/%Y')::date as acc_date) from read_csv('saferparks.csv', all_varchar = true))
      where acc_date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: acc_date}
    measures: [num_injured, age_youngest]
    categories: [acc_state, acc_city, fix_port]
    texts: [acc_state, acc_city, fix_port, source]
  - name: property sales
    source: New York City's Department of Finance, through data/home_sales_nyc.csv of DataScienceForPublicPolicy/diys
    rows: >-
      select *, date_trunc('week', left("sale.date", 10)::date) as delivery
      from read_csv('home_sales_nyc.csv', all_varchar = true)
      where "sale.date" is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: sale.date}
    measures: [residential.units, commercial.units, total.units, land.square.feet]
    categories: [neighborhood, building.class.category]
    texts: [neighborhood, building.class.category]
  - name: meteorite finds
    source: the Meteoritical Society and NASA, through data/2019/2019-06-11/meteorites.csv of rfordatascience/tidytuesday
    rows: >-
      select *, year::int as delivery
      from read_csv('meteorites.csv', all_varchar = true, nullstr = ['NA', ''])
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {mass: double, lat: double, long: double}
    measures: [mass, lat, long]
    categories: [name_type, class, fall]
    texts: [name, name_type, class, fall]
  - name: cat tracks
    source: McDonald and Cole, on Movebank, through data/2023/2023-01-31/cats_uk.csv of rfordatascience/tidytuesday
    rows: >-
      select *, left(timestamp, 10)::date as delivery
      from read_csv('cats_uk.csv', all_varchar = true)
      where timestamp is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: timestamp
      columns: {location_long: double, location_lat: double, height_above_ellipsoid: double}
    measures: [location_long, location_lat, ground_speed, height_above_ellipsoid]
    categories: [tag_id, study_name]
    texts: [tag_id, study_name]
  - name: fish catches
    source: the Great Lakes Fishery Commission, through data/2021/2021-06-08/fishing.csv of rfordatascience/tidytuesday
    rows: >-
      select *, year::int as delivery
      from read_csv('fishing.csv', all_varchar = true, nullstr = ['NA', ''])
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {grand_total: double, values: double}
    measures: [grand_total, values]
    categories: [lake, species, comments]
    texts: [lake, species, comments, region]
  - name: consumer prices
    source: the World Bank, through data/cpi.csv of datasets/cpi (PDDL)
    rows: >-
      select *, Year::int as delivery
      from read_csv('world_bank_cpi.csv', all_varchar = true)
      where Year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Year
      columns: {CPI: double}
    measures: [CPI]
    categories: [Country, Country Code]
    texts: [Country, Country Code]
  - name: wildfires
    source: CAL FIRE, through data/2018/2018-08-21/week21_calfire_frap.csv of rfordatascience/tidytuesday
    rows: >-
      select *, date_trunc('quarter', left(alarm_date, 10)::date) as delivery
      from (select * exclude (column00) from read_csv('week21_calfire_frap.csv', all_varchar = true, nullstr = ['NA', ''], header = true))
      where alarm_date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: alarm_date
      columns: {inc_num: varchar, report_ac: double, gis_acres: double, fire_num: varchar, shape_length: double, shape_area: double}
    measures: [report_ac, gis_acres, shape_length, shape_area]
    categories: [state, agency, unit_id]
    texts: [state, agency, unit_id, fire_name]
  - name: street crimes
    source: the London Borough of Camden, through the R package crimedatasets
    rows: >-
      select *, date_trunc('week', left(date, 10)::date) as delivery
      from (select * exclude (rownames) from read_csv('camden_crimes_df.csv', all_varchar = true))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {x: double, "y": double}
    measures: [x, "y"]
    categories: [type]
    texts: [type]
  - name: expeditions
    source: The Himalayan Database, through data/2020/2020-09-22/expeditions.csv of rfordatascience/tidytuesday
    rows: >-
      select *, date_trunc('quarter', left(basecamp_date, 10)::date) as delivery
      from read_csv('expeditions.csv', all_varchar = true, nullstr = ['NA', ''])
      where basecamp_date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: basecamp_date}
    measures: [highpoint_metres, members, member_deaths, hired_staff]
    categories: [peak_id, peak_name, season]
    texts: [expedition_id, peak_id, peak_name, season]
  - name: vaccinations
    source: Our World in Data, through country_vaccinations.csv of MainakRepositor/Datasets
    rows: >-
      select *, left(date, 10)::date as delivery
      from read_csv('country_vaccinations.csv', all_varchar = true)
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {total_vaccinations_per_hundred: double, people_vaccinated_per_hundred: double, people_fully_vaccinated_per_hundred: double}
    measures: [total_vaccinations, people_vaccinated, people_fully_vaccinated, daily_vaccinations_raw]
    categories: [country, iso_code, vaccines]
    texts: [country, iso_code, vaccines, source_name]
  - name: train punctuality
    source: SNCF, through data/2019/2019-02-26/full_trains.csv of rfordatascience/tidytuesday
    rows: >-
      select *, period as delivery
      from (select *, strftime(make_date(year::int, month::int, 1), '%Y-%m') as period from read_csv('full_trains.csv', all_varchar = true, nullstr = ['NA', '']))
      where period is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: period
      columns: {journey_time_avg: double, avg_delay_late_at_departure: double, avg_delay_all_departing: double, avg_delay_late_on_arrival: double, avg_delay_all_arriving: double, delay_cause_external_cause: double, delay_cause_rail_infrastructure: double, delay_cause_traffic_management: double, delay_cause_rolling_stock: double, delay_cause_station_management: double, delay_cause_travelers: double, avg_delay_late_greater_15_min: double}
    measures: [journey_time_avg, total_num_trips, num_of_canceled_trains, num_late_at_departure]
    categories: [service, departure_station, arrival_station]
    texts: [service, departure_station, arrival_station, comment_delays_on_arrival]
  - name: tennis matches
    source: Jeff Sackmann, through atp_matches_2023.csv of JeffSackmann/tennis_atp (CC BY-NC-SA 4.0)
    rows: >-
      select *, tourney_date::date as delivery
      from (select * replace (strptime(tourney_date, '%Y%m%d')::date as tourney_date) from read_csv('atp_matches_2023.csv', all_varchar = true))
      where tourney_date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: tourney_date
      columns: {winner_age: double, loser_age: double}
    measures: [draw_size, winner_ht, winner_age, loser_ht]
    categories: [tourney_id, tourney_name, surface]
    texts: [tourney_id, tourney_name, surface, tourney_level]
  - name: baby names
    source: New Zealand's Department of Internal Affairs, through data/2022/2022-03-22/nz_names.csv of rfordatascience/tidytuesday, converted from Windows-1252 to UTF-8
    rows: >-
      select *, Year::int as delivery
      from read_csv('nz_names.csv', all_varchar = true)
      where Year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: Year}
    measures: [Count]
    categories: [Sex, Name]
    texts: [Sex, Name]
  - name: power consumption
    source: India's grid operator POSOCO, through long_data_.csv of MainakRepositor/Datasets
    rows: >-
      select *, date_trunc('week', Dates::date) as delivery
      from (select * replace (strptime(Dates, '%d/%m/%Y %H:%M:%S')::date as Dates) from read_csv('india_power_consumption.csv', all_varchar = true))
      where Dates is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Dates
      columns: {latitude: double, longitude: double, Usage: double}
    measures: [latitude, longitude, Usage]
    categories: [States, Regions]
    texts: [States, Regions]
  - name: international matches
    source: Mart Jürisoo, through results.csv of martj42/international_results (CC0)
    rows: >-
      select *, date_trunc('month', left(date, 10)::date) as delivery
      from read_csv('international_results.csv', all_varchar = true)
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: date}
    measures: [home_score, away_score]
    categories: [home_team, away_team, tournament]
    texts: [home_team, away_team, tournament, city]
  - name: weekly earnings
    source: the US Bureau of Labor Statistics, through data/2021/2021-02-23/earn.csv of rfordatascience/tidytuesday
    rows: >-
      select *, date_trunc('quarter', (period || '-01')::date) as delivery
      from (select *, strftime(make_date(year::int, quarter::int * 3 - 2, 1), '%Y-%m') as period from read_csv('earn.csv', all_varchar = true))
      where period is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: period}
    measures: [n_persons, median_weekly_earn]
    categories: [sex, race, ethnic_origin]
    texts: [sex, race, ethnic_origin, age]
  - name: esports prizes
    source: Esports Earnings, through HistoricalEsportData.csv of MainakRepositor/Datasets, converted from Windows-1252 to UTF-8
    rows: >-
      select *, date_trunc('month', Date::date) as delivery
      from (select * replace (strptime(Date, '%m/%d/%Y')::date as Date) from read_csv('HistoricalEsportData.csv', all_varchar = true))
      where Date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Date
      columns: {Earnings: double}
    measures: [Earnings, Players, Tournaments]
    categories: [Game]
    texts: [Game]
  - name: song contest votes
    source: the Eurovision Song Contest, through data/2022/2022-05-17/eurovision-votes.csv of rfordatascience/tidytuesday
    rows: >-
      select *, year::int as delivery
      from read_csv('eurovision-votes.csv', all_varchar = true, nullstr = ['NA', ''])
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: year}
    measures: [points]
    categories: [semi_final, edition, jury_or_televoting]
    texts: [semi_final, edition, jury_or_televoting, from_country]
  - name: carbon emissions
    source: CDIAC, through data/fossil-fuel-co2-emissions-by-nation.csv of datasets/co2-fossil-by-nation (PDDL)
    rows: >-
      select *, Year::int as delivery
      from read_csv('fossil-fuel-co2-emissions-by-nation.csv', all_varchar = true)
      where Year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Year
      columns: {Per Capita: double}
    measures: [Total, Solid Fuel, Liquid Fuel, Gas Fuel]
    categories: [Country]
    texts: [Country]
  - name: jobless rates
    source: the OECD, through unemployment_data_europe_oecd.csv of plotly/datasets
    rows: >-
      select *, date_trunc('quarter', (TIME || '-01')::date) as delivery
      from read_csv('unemployment_data_europe_oecd.csv', all_varchar = true)
      where TIME is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: TIME
      columns: {Value: double}
    measures: [Value]
    categories: [LOCATION, INDICATOR, SUBJECT]
    texts: [LOCATION, INDICATOR, SUBJECT, MEASURE]
  - name: onion markets
    source: India's NHRDF, through MarketArrivals.csv of selva86/datasets
    rows: >-
      select *, date as delivery
      from (select * replace (strftime(strptime(date, '%B-%Y'), '%Y-%m') as date) from read_csv('MarketArrivals.csv', all_varchar = true))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: date}
    measures: [quantity, priceMin, priceMax, priceMod]
    categories: [market, month, state]
    texts: [market, month, state, city]
  - name: online courses
    source: Udemy, through udemy_courses.csv of MainakRepositor/Datasets
    rows: >-
      select *, date_trunc('month', left(published_timestamp, 10)::date) as delivery
      from read_csv('udemy_courses.csv', all_varchar = true)
      where published_timestamp is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: published_timestamp
      columns: {content_duration: double}
    measures: [price, num_subscribers, num_reviews, num_lectures]
    categories: [level, subject]
    texts: [course_title, url, level, subject]
  - name: station temperatures
    source: NOAA, through the R package openintro
    rows: >-
      select *, date_trunc('week', left(date, 10)::date) as delivery
      from (select * exclude (rownames) from read_csv('us_temperature.csv', all_varchar = true))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {latitude: double, longitude: double, elevation: double}
    measures: [latitude, longitude, elevation, tmax]
    categories: [location, station]
    texts: [location, station]
  - name: solar plant sensors
    source: a solar plant in India, published on Kaggle, through Solar Plant/Plant_1_Weather_Sensor_Data.csv of MainakRepositor/Datasets
    rows: >-
      select *, left(DATE_TIME, 10)::date as delivery
      from read_csv('Plant_1_Weather_Sensor_Data.csv', all_varchar = true)
      where DATE_TIME is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: DATE_TIME
      columns: {AMBIENT_TEMPERATURE: double, MODULE_TEMPERATURE: double, IRRADIATION: double}
    measures: [AMBIENT_TEMPERATURE, MODULE_TEMPERATURE, IRRADIATION]
    categories: [SOURCE_KEY]
    texts: [SOURCE_KEY]
  - name: infrastructure investment
    source: the US Bureau of Economic Analysis, through data/2021/2021-08-10/investment.csv of rfordatascience/tidytuesday
    rows: >-
      select *, year::int as delivery
      from read_csv('investment.csv', all_varchar = true)
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {gross_inv: double}
    measures: [gross_inv]
    categories: [category, meta_cat]
    texts: [category, meta_cat]
  - name: union members
    source: Hirsch, Macpherson and Even (unionstats.com), through data/2023/2023-09-05/states.csv of rfordatascience/tidytuesday
    rows: >-
      select *, year::int as delivery
      from read_csv('union_states.csv', all_varchar = true)
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {employment: double, members: double, covered: double, p_members: double, p_covered: double}
    measures: [observations, employment, members, covered]
    categories: [state, sector, state_abbreviation]
    texts: [state, sector, state_abbreviation]
  - name: reported infections
    source: the ECDC, through ch_05/data/covid19_cases.csv of stefmolin/Hands-On-Data-Analysis-with-Pandas-2nd-edition
    rows: >-
      select *, dateRep::date as delivery
      from (select * replace (strptime(dateRep, '%d/%m/%Y')::date as dateRep) from read_csv('covid19_cases.csv', all_varchar = true))
      where dateRep is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: dateRep
      columns: {Cumulative_number_for_14_days_of_COVID-19_cases_per_100000: double}
    measures: [cases, deaths, popData2019, Cumulative_number_for_14_days_of_COVID-19_cases_per_100000]
    categories: [countriesAndTerritories, geoId, countryterritoryCode]
    texts: [countriesAndTerritories, geoId, countryterritoryCode, continentExp]
  - name: park visits
    source: the US National Park Service, through data/2019/2019-09-17/national_parks.csv of rfordatascience/tidytuesday
    rows: >-
      select *, year::int as delivery
      from read_csv('national_parks.csv', all_varchar = true, nullstr = ['NA', ''])
      where try_cast(year as int) is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {gnis_id: varchar}
    measures: [visitors]
    categories: [gnis_id, geometry, metadata]
    texts: [gnis_id, geometry, metadata, parkname]
  - name: fish farming
    source: the FAO and Our World in Data, through data/2021/2021-10-12/aquaculture-farmed-fish-production.csv of rfordatascience/tidytuesday
    rows: >-
      select *, Year::int as delivery
      from read_csv('aquaculture-farmed-fish-production.csv', all_varchar = true)
      where Year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Year
      columns: {Aquaculture production (metric tons): double}
    measures: [Aquaculture production (metric tons)]
    categories: [Entity, Code]
    texts: [Entity, Code]
  - name: drought areas
    source: the US Drought Monitor, through data/2021/2021-07-20/drought_area_pct.csv of rfordatascience/tidytuesday
    rows: >-
      select *, date_trunc('week', MapDate::date) as delivery
      from (select * replace (strptime(MapDate, '%Y%m%d')::date as MapDate) from read_csv('drought_area_pct.csv', all_varchar = true))
      where MapDate is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: MapDate
      columns: {None: double, D0: double, D1: double, D2: double, D3: double, D4: double}
    measures: [None, D0, D1, D2]
    categories: [StateAbbreviation]
    texts: [StateAbbreviation]
  - name: hourly weather
    source: Dark Sky, through weather_hourly_darksky.csv of MainakRepositor/Datasets
    rows: >-
      select *, date_trunc('week', left(time, 10)::date) as delivery
      from read_csv('weather_hourly_darksky.csv', all_varchar = true)
      where time is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: time
      columns: {visibility: double, temperature: double, dewPoint: double, pressure: double, apparentTemperature: double, windSpeed: double, humidity: double}
    measures: [visibility, windBearing, temperature, dewPoint]
    categories: [precipType, icon, summary]
    texts: [precipType, icon, summary]
  - name: crop yields
    source: the FAO and Our World in Data, through data/2020/2020-09-01/key_crop_yields.csv of rfordatascience/tidytuesday
    rows: >-
      select *, Year::int as delivery
      from read_csv('key_crop_yields.csv', all_varchar = true)
      where Year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Year
      columns: {Wheat (tonnes per hectare): double, Rice (tonnes per hectare): double, Maize (tonnes per hectare): double, Soybeans (tonnes per hectare): double, Potatoes (tonnes per hectare): double, Beans (tonnes per hectare): double, Peas (tonnes per hectare): double, Cassava (tonnes per hectare): double, Barley (tonnes per hectare): double, Cocoa beans (tonnes per hectare): double, Bananas (tonnes per hectare): double}
    measures: [Wheat (tonnes per hectare), Rice (tonnes per hectare), Maize (tonnes per hectare), Soybeans (tonnes per hectare)]
    categories: [Entity, Code]
    texts: [Entity, Code]
  - name: tuberculosis cases
    source: the WHO, through the R package tidyr
    rows: >-
      select *, year::int as delivery
      from (select * exclude (rownames) from read_csv('who2.csv', all_varchar = true))
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: year}
    measures: [sp_m_014, sp_m_1524, sp_m_2534, sp_m_3544]
    categories: [country]
    texts: [country]
  - name: hockey seasons
    source: Hockey Reference, through data/2020/2020-03-03/season_goals.csv of rfordatascience/tidytuesday
    rows: >-
      select *, season_start::int as delivery
      from (select *, left(season, 4) as season_start from read_csv('season_goals.csv', all_varchar = true, nullstr = ['NA', '']))
      where season_start is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: season_start}
    measures: [total_goals, age, season_games, goals]
    categories: [position, hand, player]
    texts: [position, hand, player, years]
  - name: best sellers
    source: Post45 Data, through data/2022/2022-05-10/nyt_titles.tsv of rfordatascience/tidytuesday
    rows: >-
      select *, date_trunc('year', left(first_week, 10)::date) as delivery
      from read_csv('nyt_titles.tsv', all_varchar = true)
      where first_week is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: first_week}
    measures: [total_weeks]
    categories: [author]
    texts: [title, author]
  - name: rugby sevens
    source: ScrumQueens, through data/2022/2022-05-24/sevens.csv of rfordatascience/tidytuesday
    rows: >-
      select *, date_trunc('quarter', left(date, 10)::date) as delivery
      from (select * exclude (row_id) from read_csv('sevens.csv', all_varchar = true, nullstr = ['NA', '']))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {score_1: varchar, score_2: varchar}
    measures: [margin]
    categories: [team_1, score_1, score_2]
    texts: [team_1, score_1, score_2, team_2]
  - name: household incomes
    source: the Urban Institute and the US Census Bureau, through data/2021/2021-02-09/income_distribution.csv of rfordatascience/tidytuesday
    rows: >-
      select *, year::int as delivery
      from read_csv('income_distribution.csv', all_varchar = true, nullstr = ['NA', ''])
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {income_distribution: double}
    measures: [number, income_median, income_med_moe, income_mean]
    categories: [race, income_bracket]
    texts: [race, income_bracket]
  - name: burger prices
    source: The Economist, through source-data/big-mac-source-data-v2.csv of TheEconomist/big-mac-data (CC BY 4.0)
    rows: >-
      select *, left(date, 10)::date as delivery
      from read_csv('big-mac-source-data-v2.csv', all_varchar = true)
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {local_price: double, dollar_ex: double, GDP_dollar: double, GDP_local: double}
    measures: [local_price, dollar_ex, GDP_dollar, GDP_local]
    categories: [name, iso_a3, currency_code]
    texts: [name, iso_a3, currency_code]
  - name: state case reports
    source: covid_19_india.csv of MainakRepositor/Datasets
    rows: >-
      select *, date_trunc('week', Date::date) as delivery
      from (select * exclude (Sno) replace (strptime(Date, '%d/%m/%y')::date as Date) from read_csv('covid_19_india.csv', all_varchar = true))
      where Date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    # Both have only '-' from the eighth week on, for which the load itself would hold each delivery.
    load:
      event_time: Date
      columns: {ConfirmedIndianNational: varchar, ConfirmedForeignNational: varchar}
    measures: [Cured, Deaths, Confirmed]
    categories: [State/UnionTerritory, ConfirmedIndianNational, ConfirmedForeignNational]
    texts: [State/UnionTerritory, ConfirmedIndianNational, ConfirmedForeignNational]
  - name: game sales
    source: vgsales.csv of MainakRepositor/Datasets
    rows: >-
      select *, Year::int as delivery
      from read_csv('vgsales.csv', all_varchar = true)
      where try_cast(Year as int) is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Year
      columns: {NA_Sales: double, EU_Sales: double, JP_Sales: double, Other_Sales: double, Global_Sales: double}
    measures: [NA_Sales, EU_Sales, JP_Sales, Other_Sales]
    categories: [Platform, Genre, Publisher]
    texts: [Name, Platform, Genre, Publisher]
  - name: house deals
    source: house price.csv of MainakRepositor/Datasets
    rows: >-
      select *, left(date, 10)::date as delivery
      from read_csv('house price.csv', all_varchar = true)
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {price: double, bathrooms: double, floors: double}
    measures: [price, bedrooms, bathrooms, sqft_living]
    categories: [city, statezip, country]
    texts: [street, city, statezip, country]
  - name: campaign donations
    source: Data for Progress, through data/2022/2022-06-07/contribution_data_all_states.csv of rfordatascience/tidytuesday
    rows: >-
      select *, date_trunc('week', left(Date, 10)::date) as delivery
      from read_csv('contribution_data_all_states.csv', all_varchar = true, nullstr = ['NA', ''])
      where Date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Date
      columns: {Amount: double}
    measures: [Amount]
    categories: [Company, "Pride and Sponsor Match?", Donor Name]
    texts: [Company, "Pride and Sponsor Match?", Donor Name, Politician]
  - name: fertility rates
    source: the Australian Bureau of Statistics, through the R package fpp3
    rows: >-
      select *, Year::int as delivery
      from (select * exclude (rownames) from read_csv('aus_fertility.csv', all_varchar = true))
      where Year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Year
      columns: {Rate: double}
    measures: [Age, Rate]
    categories: [Region]
    texts: [Region]
  - name: slave voyages
    source: Slave Voyages, through data/2020/2020-06-16/slave_routes.csv of rfordatascience/tidytuesday
    rows: >-
      select *, year_arrival::int as delivery
      from read_csv('slave_routes.csv', all_varchar = true, nullstr = ['NA', ''])
      where year_arrival is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: year_arrival}
    measures: [n_slaves_arrived]
    categories: [ship_name, port_origin, place_of_purchase]
    texts: [ship_name, port_origin, place_of_purchase, port_arrival]
  - name: election forecasts
    source: the New York Times, through data/forecasts/original/nyt.csv of BuzzFeedNews/2016-11-grading-the-election-forecasts
    rows: >-
      select *, left(date, 10)::date as delivery
      from read_csv('nyt.csv', all_varchar = true)
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {win_prob: double, est_diff: double}
    measures: [win_prob, est_diff]
    categories: [model, office, state]
    texts: [model, office, state, party]
  - name: avocado prices
    source: avocado.csv of reisanar/datasets
    rows: >-
      select *, left(Date, 10)::date as delivery
      from (select * exclude (column00) from read_csv('avocado.csv', all_varchar = true))
      where Date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Date
      columns: {AveragePrice: double, Total Volume: double, "4046": double, "4225": double, "4770": double, Total Bags: double, Small Bags: double, Large Bags: double, XLarge Bags: double}
    measures: [AveragePrice, Total Volume, "4046", "4225"]
    categories: [type, region]
    texts: [type, region]
  - name: road traffic
    source: trafficMN.csv of reisanar/datasets
    rows: >-
      select *, date_trunc('week', left(date_time, 10)::date) as delivery
      from read_csv('trafficMN.csv', all_varchar = true)
      where date_time is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date_time
      columns: {temp: double, rain_1h: double, snow_1h: double}
    measures: [temp, rain_1h, snow_1h, clouds_all]
    categories: [holiday, weather_main, weather_description]
    texts: [holiday, weather_main, weather_description]
  - name: fuel economy
    source: the US EPA, through vehicles.csv of reisanar/datasets
    rows: >-
      select *, year::int as delivery
      from read_csv('vehicles.csv', all_varchar = true, nullstr = ['NA', ''])
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {displ: double}
    measures: [cyl, displ, hwy, cty]
    categories: [make, model, class]
    texts: [make, model, class, trans]
  - name: bridge inspections
    source: new-york-bridges-2016.csv of reisanar/datasets
    rows: >-
      select *, date_trunc('week', "Date.Inspected"::date) as delivery
      from (select * replace (strptime("Date.Inspected", '%m/%d/%y')::date as "Date.Inspected") from read_csv('new-york-bridges-2016.csv', all_varchar = true, nullstr = ['NA', '']))
      where "Date.Inspected" is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Date.Inspected
      columns: {Condition: double, YearInspected: double, AgeAtInspection: double}
    measures: [AgeAtInspection]
    categories: [County, Municipality, Owner]
    texts: [County, Municipality, Location, Route]
  - name: vital signs
    source: bp_and_steps.csv of reisanar/datasets
    rows: >-
      select *, left(DateSplit, 10)::date as delivery
      from read_csv('bp_and_steps.csv', all_varchar = true, nullstr = ['NA', ''])
      where DateSplit is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: DateSplit}
    measures: [HeartRate, BP_Sys, BP_Dia, Steps]
    categories: [Vital, Value]
    texts: [Vital, Value]
  - name: hit songs
    source: bbTop100.csv of reisanar/datasets
    rows: >-
      select *, year::int as delivery
      from read_csv('bbTop100.csv', all_varchar = true)
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {danceability: double, energy: double, loudness: double, speechiness: double, acousticness: double, instrumentalness: double, liveness: double, valence: double, tempo: double}
    measures: [loudness, tempo, duration_ms]
    categories: [artist_name]
    texts: [artist_name, track_name]
  - name: gridiron games
    source: Pro Football Reference, through data/2020/2020-02-04/games.csv of rfordatascience/tidytuesday
    rows: >-
      select *, date_trunc('month', date::date) as delivery
      from (select * replace (strptime((year::int + (date like 'Jan%' or date like 'Feb%')::int) || ' ' || date, '%Y %B %d')::date as date) from read_csv('games.csv', all_varchar = true, nullstr = ['NA', '']))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {week: varchar}
    measures: [pts_win, pts_loss, yds_win, turnovers_win]
    categories: [week, home_team, away_team]
    texts: [week, home_team, away_team, winner]
  - name: social posts
    source: the Trump Twitter Archive, through the R package dslabs
    rows: >-
      select *, date_trunc('month', left(created_at, 10)::date) as delivery
      from (select * exclude (rownames) from read_csv('trump_tweets.csv', all_varchar = true))
      where created_at is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: created_at}
    measures: [retweet_count, favorite_count]
    categories: [source]
    texts: [source, text]
  - name: team appearances
    source: Rob Clapp's English Women's Football Database, through 2024/week-29/ewf_appearances.csv of plotly/Figure-Friday
    rows: >-
      select *, date_trunc('month', left(date, 10)::date) as delivery
      from read_csv('ewf_appearances.csv', all_varchar = true, nullstr = ['NA', ''])
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    # The load itself would hold each delivery that has a number such as 2,570.
    load: {event_time: date, columns: {attendance: varchar}}
    measures: [goals_for, goals_against, goal_difference, points]
    categories: [season_id, season, division]
    texts: [season_id, season, division, match_id]
  - name: aluminium premiums
    source: the R package stevedata
    rows: >-
      select *, date_trunc('month', left(date, 10)::date) as delivery
      from (select * exclude (rownames) from read_csv('aluminum_premiums.csv', all_varchar = true))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: date}
    measures: [price]
    categories: [group]
    texts: [group]
  - name: resident departures
    source: Tourism Research Australia, through the R package fpp3
    rows: >-
      select *, Month as delivery
      from (select * exclude (rownames) replace (strftime(strptime(Month, '%Y %b'), '%Y-%m') as Month) from read_csv('aus_outbound.csv', all_varchar = true))
      where Month is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: Month}
    measures: [Count]
    categories: [Country, Purpose]
    texts: [Country, Purpose]
  - name: daily rainfall
    source: Australia's Bureau of Meteorology, through data/2020/2020-01-07/IDCJAC0009_066062_1800_Data.csv of rfordatascience/tidytuesday
    rows: >-
      select *, date_trunc('quarter', date) as delivery
      from (select *, make_date(Year::int, Month::int, Day::int) as date from read_csv('IDCJAC0009_066062_1800_Data.csv', all_varchar = true))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {"Rainfall amount (millimetres)": double}
    measures: ["Rainfall amount (millimetres)", "Period over which rainfall was measured (days)"]
    categories: [Product code, Quality]
    texts: [Product code, Quality]
  - name: city weather
    source: cookbook/data/weather_2012.csv of jvns/pandas-cookbook
    rows: >-
      select *, date_trunc('week', left("Date/Time", 10)::date) as delivery
      from read_csv('weather_2012.csv', all_varchar = true)
      where "Date/Time" is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: "Date/Time"
      columns: {"Temp (C)": double, "Dew Point Temp (C)": double, "Visibility (km)": double, "Stn Press (kPa)": double}
    measures: ["Temp (C)", "Dew Point Temp (C)", "Rel Hum (%)", "Wind Spd (km/h)"]
    categories: [Weather]
    texts: [Weather]
  - name: transit boardings
    source: the Chicago Transit Authority, through ridership/CTA_-_Ridership_-_Daily_Boarding_Totals.csv of ageron/data
    rows: >-
      select *, date_trunc('quarter', service_date) as delivery
      from (select * replace (strptime(service_date, '%m/%d/%Y')::date as service_date) from read_csv('CTA_-_Ridership_-_Daily_Boarding_Totals.csv', all_varchar = true))
      where service_date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: service_date}
    measures: [bus, rail_boardings, total_rides]
    categories: [day_type]
    texts: [day_type]
  - name: prison cases
    source: The Marshall Project and The Associated Press, through data/covid_prison_cases.csv of themarshallproject/COVID_prison_data
    rows: >-
      select *, date_trunc('week', as_of_date) as delivery
      from (select * replace (strptime(as_of_date, '%m/%d/%Y')::date as as_of_date) from read_csv('covid_prison_cases.csv', all_varchar = true))
      where as_of_date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: as_of_date}
    measures: [staff_tests, staff_tests_with_multiples, total_staff_cases, staff_recovered]
    categories: [name, abbreviation, notes]
    texts: [name, abbreviation, notes]
  - name: doses given
    source: Italy's Commissario straordinario per l'emergenza Covid-19, through dati/somministrazioni-vaccini-latest-2023.csv of italia/covid19-opendata-vaccini (CC BY 4.0)
    rows: >-
      select *, date_trunc('week', data::date) as delivery
      from read_csv('somministrazioni-vaccini-latest-2023.csv', all_varchar = true)
      where data is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: data}
    measures: [m, f, d1, d2]
    categories: [forn, area, eta]
    texts: [forn, area, eta, N1]
  - name: influenza reports
    source: the Robert Koch-Institut, through IfSG_Influenzafaelle.tsv of robert-koch-institut/Influenzafaelle_in_Deutschland
    rows: >-
      select *, date_trunc('week', week_start) as delivery
      from (select *, strptime(Meldewoche || '-1', '%G-W%V-%u')::date as week_start from read_csv('IfSG_Influenzafaelle.tsv', all_varchar = true, nullstr = ['NA', '']))
      where week_start is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: week_start
      columns: {Inzidenz: double}
    measures: [Fallzahl, Inzidenz]
    categories: [Region, Altersgruppe]
    texts: [Region, Altersgruppe]
  - name: ant colonies
    source: the Portal Project, through Ants/Portal_ant_colony.csv of weecology/PortalData (CC0)
    rows: >-
      select *, date as delivery
      from (select *, make_date(year::int, month::int, day::int) as date from read_csv('Portal_ant_colony.csv', all_varchar = true))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: date}
    measures: [colonies, openings]
    categories: [species]
    texts: [species]
  - name: plant counts
    source: the Portal Project, through Plants/Portal_plant_quadrats.csv of weecology/PortalData (CC0)
    rows: >-
      select *, year::int as delivery
      from read_csv('Portal_plant_quadrats.csv', all_varchar = true, quote = '"')
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {cover: double}
    measures: [abundance, cover]
    categories: [season, species, cf]
    texts: [season, species, cf]
  - name: household spending
    source: the OECD, through data-raw/oecd_household/HHEXP.csv of tidyverts/tsibbledata
    rows: >-
      select *, TIME::int as delivery
      from read_csv('HHEXP.csv', all_varchar = true)
      where TIME is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: TIME
      columns: {Value: double}
    measures: [Value]
    categories: [LOCATION, INDICATOR, SUBJECT]
    texts: [LOCATION, INDICATOR, SUBJECT, MEASURE]
  - name: soybean use
    source: Our World in Data, through data/2021/2021-04-06/soybean_use.csv of rfordatascience/tidytuesday
    rows: >-
      select *, year::int as delivery
      from read_csv('soybean_use.csv', all_varchar = true, nullstr = ['NA', ''])
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: year}
    measures: [human_food, animal_feed, processed]
    categories: [entity, code]
    texts: [entity, code]
  - name: tournament teams
    source: FiveThirtyEight, through data/2020/2020-10-06/tournament.csv of rfordatascience/tidytuesday
    rows: >-
      select *, year::int as delivery
      from read_csv('tournament.csv', all_varchar = true, nullstr = ['NA', ''])
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {conf_percent: double, reg_percent: double, full_percent: double}
    measures: [conf_w, conf_l, conf_percent, reg_w]
    categories: [school, conference, conf_place]
    texts: [school, conference, conf_place, how_qual]
  - name: property price index
    source: the Bank for International Settlements, through data/nominal_index.csv of datasets/house-prices-global
    rows: >-
      select *, date_trunc('quarter', date::date) as delivery
      from read_csv('nominal_index.csv', all_varchar = true)
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {price: double}
    measures: [price]
    categories: [country_code, country]
    texts: [country_code, country]
  - name: player salaries
    source: the R package Lahman
    rows: >-
      select *, yearID::int as delivery
      from (select * exclude (rownames) from read_csv('Salaries.csv', all_varchar = true))
      where yearID is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: yearID}
    measures: [salary]
    categories: [teamID, lgID, playerID]
    texts: [teamID, lgID, playerID]
  - name: life expectancy
    source: Our World in Data, through data/2023/2023-12-05/life_expectancy.csv of rfordatascience/tidytuesday
    rows: >-
      select *, Year::int as delivery
      from read_csv('life_expectancy.csv', all_varchar = true, nullstr = ['NA', ''])
      where Year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Year
      columns: {LifeExpectancy: double}
    measures: [LifeExpectancy]
    categories: [Entity, Code]
    texts: [Entity, Code]
  - name: flight delays
    source: the US Bureau of Transportation Statistics, through assets/data/united_summer2015.csv of data-8/textbook
    rows: >-
      select *, Date as delivery
      from (select * replace (strptime(Date, '%m/%d/%y')::date as Date) from read_csv('united_summer2015.csv', all_varchar = true))
      where Date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: Date}
    measures: [Delay]
    categories: [Destination]
    texts: [Destination]
  - name: pay gap filings
    source: gender-pay-gap.service.gov.uk, through data/2022/2022-06-28/UK Gender Pay Gap Data - 2019 to 2020.csv of rfordatascience/tidytuesday
    rows: >-
      select *, date_trunc('month', DateSubmitted::date) as delivery
      from (select * replace (strptime(DateSubmitted, '%Y/%m/%d %H:%M:%S') as DateSubmitted) from read_csv('UK Gender Pay Gap Data - 2019 to 2020.csv', all_varchar = true))
      where DateSubmitted is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: DateSubmitted
      columns: {CompanyNumber: varchar, SicCodes: varchar, DiffMeanHourlyPercent: double, DiffMedianHourlyPercent: double, DiffMeanBonusPercent: double, DiffMedianBonusPercent: double, MaleBonusPercent: double, FemaleBonusPercent: double, MaleLowerQuartile: double, FemaleLowerQuartile: double, MaleLowerMiddleQuartile: double, FemaleLowerMiddleQuartile: double, MaleUpperMiddleQuartile: double, FemaleUpperMiddleQuartile: double, MaleTopQuartile: double, FemaleTopQuartile: double}
    measures: [DiffMeanHourlyPercent, DiffMedianHourlyPercent, DiffMeanBonusPercent, DiffMedianBonusPercent]
    categories: [SicCodes, EmployerSize]
    texts: [EmployerName, Address, PostCode, CompanyNumber]
  - name: card spending
    source: Opportunity Insights, through data/Affinity - State - Monthly.csv of OpportunityInsights/EconomicTracker
    rows: >-
      select *, date_trunc('month', date) as delivery
      from (select *, make_date(year::int, month::int, day_endofmonth::int) as date from read_csv('Affinity - State - Monthly.csv', all_varchar = true))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {spend_aap: double, spend_s_aap: double, spend_acf: double, spend_s_acf: double, spend_aer: double, spend_s_aer: double, spend_all: double, spend_s_all: double, spend_apg: double, spend_s_apg: double, spend_durables: double, spend_s_durables: double, spend_gen: double, spend_s_gen: double, spend_grf: double, spend_s_grf: double, spend_hcs: double, spend_s_hcs: double, spend_hic: double, spend_s_hic: double, spend_inpersonmisc: double, spend_s_inpersonmisc: double, spend_nondurables: double, spend_s_nondurables: double, spend_remoteservices: double, spend_s_remoteservices: double, spend_sgh: double, spend_s_sgh: double, spend_tws: double, spend_s_tws: double, spend_all_incmiddle: double, spend_s_all_incmiddle: double, spend_all_q1: varchar, spend_s_all_q1: varchar, spend_all_q2: double, spend_s_all_q2: double, spend_all_q3: double, spend_s_all_q3: double, spend_all_q4: double, spend_s_all_q4: double, spend_inperson: double, spend_s_inperson: double, spend_retail_no_grocery: double, spend_s_retail_no_grocery: double, spend_retail_w_grocery: double, spend_s_retail_w_grocery: double}
    measures: [spend_aap, spend_s_aap, spend_acf, spend_s_acf]
    categories: [freq, spend_all_q1, spend_s_all_q1]
    texts: [freq, spend_all_q1, spend_s_all_q1]
  - name: desert weather
    source: NOAA, through Weather/Portal4sw_regional_weather.csv of weecology/PortalData (CC0)
    rows: >-
      select *, date_trunc('quarter', date::date) as delivery
      from read_csv('Portal4sw_regional_weather.csv', all_varchar = true)
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {latitude: double, longitude: double, elevation: double, prcp: double, tmax: double, tmin: double, tobs: double}
    measures: [latitude, longitude, elevation, prcp]
    categories: [station, name, prcp_attributes]
    texts: [station, name, prcp_attributes, snow_attributes]
  - name: candidate averages
    source: FiveThirtyEight, through polls/2024-averages/presidential_general_averages_2024-09-12_uncorrected.csv of fivethirtyeight/data (CC BY 4.0)
    rows: >-
      select *, date_trunc('week', date::date) as delivery
      from read_csv('presidential_general_averages_2024-09-12_uncorrected.csv', all_varchar = true)
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {pct_trend_adjusted: double, pct_estimate: double, hi: double, lo: double}
    measures: [pct_trend_adjusted, pct_estimate, hi, lo]
    categories: [candidate, state, party]
    texts: [candidate, state, party]
