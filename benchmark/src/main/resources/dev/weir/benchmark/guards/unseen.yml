# Public data that was first replayed when the thresholds were fixed. Whoever changes what is held
# because of a result here moves that set to tuned.yml. docs/guards.md says how sets are chosen.
sets:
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
