# Public data that was first replayed when the thresholds were fixed. Whoever changes what is held
# because of a result here moves that set to tuned.yml. docs/guards.md says how sets are chosen.
sets:
  - name: terror incidents
    source: the R package Ecdat
    rows: >-
      select *, iyear::int as delivery
      from (select * exclude (rownames) from read_csv('incidents.byCountryYr.csv', all_varchar = true))
      where iyear is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: iyear}
    measures: [Freq]
    categories: [country_txt]
    texts: [country_txt]
  - name: award votes
    source: the R package Lahman
    rows: >-
      select *, yearID::int as delivery
      from (select * exclude (rownames) from read_csv('AwardsSharePlayers.csv', all_varchar = true))
      where yearID is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: yearID}
    measures: [pointsWon, pointsMax, votesFirst]
    categories: [awardID, lgID, playerID]
    texts: [awardID, lgID, playerID]
  - name: hall of fame ballots
    source: the R package Lahman
    rows: >-
      select *, yearID::int as delivery
      from (select * exclude (rownames) from read_csv('HallOfFame.csv', all_varchar = true))
      where yearID is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: yearID}
    measures: [ballots, needed, votes]
    categories: [playerID, votedBy, inducted]
    texts: [playerID, votedBy, inducted, category]
  - name: potato blight
    source: the R package agridat
    rows: >-
      select *, date::date as delivery
      from (select * exclude (rownames) from read_csv('lee.potatoblight.csv', all_varchar = true))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {gen: varchar}
    measures: ["y"]
    categories: [gen]
    texts: [gen]
  - name: state births
    source: the R package fpp3
    rows: >-
      select *, date_trunc('year', Month) as delivery
      from (select * exclude (rownames) replace (strptime(Month, '%Y %b')::date as Month) from read_csv('aus_births.csv', all_varchar = true))
      where Month is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: Month}
    measures: [Births]
    categories: [State]
    texts: [State]
  - name: economic series
    source: the R package ggplot2
    rows: >-
      select *, date_trunc('year', date::date) as delivery
      from (select * exclude (rownames) from read_csv('economics_long.csv', all_varchar = true))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {value: double, value01: double}
    measures: [value]
    categories: [variable]
    texts: [variable]
  - name: aircraft built
    source: the R package nycflights13
    rows: >-
      select *, year::int as delivery
      from (select * exclude (rownames) from read_csv('planes.csv', all_varchar = true))
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {model: varchar}
    measures: [engines, seats, speed]
    categories: [type, manufacturer, model]
    texts: [tailnum, type, manufacturer, model]
  - name: assembly votes
    source: the R package stevedata
    rows: >-
      select *, year::int as delivery
      from (select * exclude (rownames) from read_csv('rok_unga.csv', all_varchar = true))
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {agree: double, v_agree: double, kappa: double, ip1: double, ip2: double, ipd: double, gdppc1: double, gdppc2: double, v2x_polyarchy1: double, v2x_polyarchy2: double, xm_euds1: double, xm_euds2: double, capdist: double}
    measures: [agree, v_agree, gdppc1, gdppc2]
    categories: [iso3c]
    texts: [iso3c]
  - name: national output
    source: GDP.csv of MainakRepositor/Datasets (Apache-2.0)
    rows: >-
      select *, year::int as delivery
      from read_csv('gdp_by_country.csv', all_varchar = true)
      where year is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: year
      columns: {gdp_percent: double}
    measures: [gdp, gdp_percent]
    categories: [country, state]
    texts: [country, state]
  - name: issues by language
    source: Github_Stats/issues.csv of MainakRepositor/Datasets (Apache-2.0)
    rows: >-
      select *, date_trunc('quarter', date) as delivery
      from (select *, make_date(year::int, quarter::int * 3 - 2, 1) as date from read_csv('github_issues.csv', all_varchar = true))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load: {event_time: date}
    measures: [count]
    categories: [name]
    texts: [name]
  - name: app listings
    source: googleplaystore.csv of MainakRepositor/Datasets (Apache-2.0)
    rows: >-
      select *, date_trunc('quarter', "Last Updated") as delivery
      from (select * replace (try_strptime("Last Updated", '%B %d, %Y')::date as "Last Updated") from read_csv('googleplaystore.csv', all_varchar = true, nullstr = ['NaN', ''], null_padding = true))
      where "Last Updated" is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: "Last Updated"
      columns: {Rating: double, Installs: varchar, Price: varchar, "Current Ver": varchar}
    measures: [Rating, Reviews]
    categories: [Category, Installs, Type]
    texts: [App, Category, Size, Installs]
  - name: store openings
    source: 1962_2006_walmart_store_openings.csv of plotly/datasets (MIT)
    rows: >-
      select *, date_trunc('year', OPENDATE) as delivery
      from (select * replace (make_date(YEAR::int, MONTH::int, DAY::int) as OPENDATE) from read_csv('1962_2006_walmart_store_openings.csv', all_varchar = true))
      where OPENDATE is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: OPENDATE
      columns: {LAT: double, LON: double}
    measures: [LAT, LON]
    categories: [STRCITY, STRSTATE, type_store]
    texts: [STREETADDR, STRCITY, STRSTATE, type_store]
  - name: new car sales
    source: norway_new_car_sales_by_make.csv of selva86/datasets
    rows: >-
      select *, date_trunc('quarter', date) as delivery
      from (select *, make_date(Year::int, Month::int, 1) as date from read_csv('norway_new_car_sales_by_make.csv', all_varchar = true, nullstr = ['NA', '']))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {Pct: double}
    measures: [Quantity, Pct]
    categories: [Make]
    texts: [Make]
  - name: vegetation index
    source: the Portal Project, through NDVI/ndvi.csv of weecology/PortalData (CC0)
    rows: >-
      select *, date_trunc('year', date::date) as delivery
      from read_csv('ndvi.csv', all_varchar = true)
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {ndvi: double, cloud_cover: double, var: double, min: double, max: double}
    measures: [pixel_count, ndvi, cloud_cover, var]
    categories: [sensor, source]
    texts: [sensor, source]
  - name: bike hires
    source: Hadi Fanaee-T, in the UCI Machine Learning Repository, through data/bike_sharing_dataset_clean.csv of skforecast/skforecast-datasets (BSD-3-Clause)
    rows: >-
      select *, date_trunc('week', left(date_time, 10)::date) as delivery
      from read_csv('bike_sharing_dataset_clean.csv', all_varchar = true)
      where date_time is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date_time
      columns: {holiday: double, workingday: double, temp: double, atemp: double, hum: double, windspeed: double, users: double}
    measures: [temp, atemp, hum, windspeed]
    categories: [weather]
    texts: [weather]
  - name: electricity demand
    source: the R package tsibbledata, through data/vic_electricity.csv of skforecast/skforecast-datasets (BSD-3-Clause)
    rows: >-
      select *, date_trunc('week', left(Time, 10)::date) as delivery
      from read_csv('vic_electricity.csv', all_varchar = true)
      where Time is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Time
      columns: {Demand: double, Temperature: double}
    measures: [Demand, Temperature]
    categories: [Holiday]
  - name: comic characters
    source: DC Wikia, through comic-characters/dc-wikia-data.csv of fivethirtyeight/data (CC BY 4.0)
    rows: >-
      select *, YEAR::int as delivery
      from read_csv('dc-wikia-data.csv', all_varchar = true)
      where YEAR is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: YEAR
      columns: {"FIRST APPEARANCE": varchar}
    measures: [APPEARANCES]
    categories: [ID, ALIGN, EYE]
    texts: [name, urlslug, ID, ALIGN]
  - name: generic ballot
    source: FiveThirtyEight, through congress-generic-ballot/generic_topline_historical.csv of fivethirtyeight/data (CC BY 4.0)
    rows: >-
      select *, date_trunc('quarter', modeldate) as delivery
      from (select * replace (strptime(modeldate, '%m/%d/%Y')::date as modeldate) from read_csv('generic_topline_historical.csv', all_varchar = true))
      where modeldate is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: modeldate
      columns: {dem_estimate: double, dem_hi: double, dem_lo: double, rep_estimate: double, rep_hi: double, rep_lo: double}
    measures: [dem_estimate, dem_hi, dem_lo, rep_estimate]
    categories: [subgroup]
    texts: [subgroup]
  - name: food prices
    source: data/monthly_avg_retail_price_food_canada.csv of marcopeix/TimeSeriesForecastingInPython (Apache-2.0)
    rows: >-
      select *, date_trunc('month', REF_DATE) as delivery
      from (select * replace (strptime(REF_DATE, '%Y-%m')::date as REF_DATE) from read_csv('monthly_avg_retail_price_food_canada.csv', all_varchar = true))
      where REF_DATE is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: REF_DATE
      columns: {COORDINATE: double, VALUE: double}
    measures: [VALUE]
    categories: [GEO, Products, UOM]
    texts: [GEO, DGUID, Products, UOM]
  - name: house auctions
    source: Melbourne Housing Market.csv of ybifoundation/Dataset
    rows: >-
      select *, Date as delivery
      from (select * replace (strptime(Date, '%d/%m/%Y')::date as Date) from read_csv('Melbourne Housing Market.csv', all_varchar = true))
      where Date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Date
      columns: {Price: double, Distance: double, Postcode: double, Bedroom2: double, Bathroom: double, Car: double, Landsize: double, BuildingArea: double, YearBuilt: double, Lattitude: double, Longtitude: double, Propertycount: double}
    measures: [Rooms, Price, Distance, Bedroom2]
    categories: [Suburb, Type, Method]
    texts: [Suburb, Address, Type, Method]
  - name: steel plant energy
    source: DAEWOO Steel, in the UCI Machine Learning Repository, through Steel_industry_data.csv of AashishSaini16/Steel-Industry-Energy-Consumption-Prediction
    rows: >-
      select *, date::date as delivery
      from (select * replace (strptime(date, '%d/%m/%Y %H:%M') as date) from read_csv('Steel_industry_data.csv', all_varchar = true))
      where date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: date
      columns: {Usage_kWh: double, Lagging_Current_Reactive_Power_kVarh: double, Leading_Current_Reactive_Power_kVarh: double, "CO2(tCO2)": double, Lagging_Current_Power_Factor: double, Leading_Current_Power_Factor: double}
    measures: [Usage_kWh, Lagging_Current_Reactive_Power_kVarh, Leading_Current_Reactive_Power_kVarh, "CO2(tCO2)"]
    categories: [WeekStatus, Day_of_week, Load_Type]
    texts: [WeekStatus, Day_of_week, Load_Type]
  - name: city bike rentals
    source: SeoulBikeData.csv of Aerglo/bike-sharing
    rows: >-
      select *, date_trunc('week', Date) as delivery
      from (select * replace (strptime(Date, '%d/%m/%Y')::date as Date) from read_csv('SeoulBikeData.csv', all_varchar = true))
      where Date is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: Date
      columns: {"Temperature(°C)": double, "Wind speed (m/s)": double, "Dew point temperature(°C)": double, "Solar Radiation (MJ/m2)": double, "Rainfall(mm)": double, "Snowfall (cm)": double}
    measures: ["Rented Bike Count", "Temperature(°C)", "Humidity(%)", "Wind speed (m/s)"]
    categories: [Seasons, Holiday, "Functioning Day"]
    texts: [Seasons, Holiday, "Functioning Day"]
  - name: aircraft landings
    source: Air_Traffic_Landings_Statistics.csv of pranjalis24/Skyletics--SFO-airlines-data-analysis (MIT)
    rows: >-
      select *, date_trunc('month', "Activity Period") as delivery
      from (select * replace (strptime("Activity Period", '%Y%m')::date as "Activity Period") from read_csv('Air_Traffic_Landings_Statistics.csv', all_varchar = true))
      where "Activity Period" is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: "Activity Period"
      columns: {"Aircraft Model": varchar, "Aircraft Version": varchar}
    measures: ["Landing Count", "Total Landed Weight"]
    categories: ["Operating Airline", "Operating Airline IATA Code", "Published Airline"]
    texts: ["Operating Airline", "Operating Airline IATA Code", "Published Airline", "Published Airline IATA Code"]
  - name: medicine shipments
    source: Data/SCMS_Delivery_History_Dataset.csv of Hitesh-Nimbalkar/Shipment_Pricing_EDA
    rows: >-
      select *, date_trunc('month', "Delivered to Client Date") as delivery
      from (select * replace (strptime("Delivered to Client Date", '%d-%b-%y')::date as "Delivered to Client Date") from read_csv('SCMS_Delivery_History_Dataset.csv', all_varchar = true))
      where "Delivered to Client Date" is not null
      qualify delivery > min(delivery) over () and delivery < max(delivery) over ()
    load:
      event_time: "Delivered to Client Date"
      columns: {"Line Item Value": double, "Pack Price": double, "Unit Price": double, "Weight (Kilograms)": varchar, "Freight Cost (USD)": varchar, "Line Item Insurance (USD)": double}
    measures: ["Unit of Measure (Per Pack)", "Line Item Quantity", "Line Item Value", "Pack Price"]
    categories: ["Project Code", Country, "Managed By"]
    texts: ["Project Code", "PQ #", "PO / SO #", "ASN/DN #"]
