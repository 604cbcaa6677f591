# Public data that was first replayed when the thresholds were fixed. Whoever changes what is held
# because of a result here moves that set to tuned.yml. docs/guards.md says how sets are chosen.
sets:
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
    load: {event_time: Date}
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
    load: {event_time: date}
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
