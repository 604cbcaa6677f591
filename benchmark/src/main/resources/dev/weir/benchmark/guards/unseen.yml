# Public data that was first replayed when the method was finished. Whoever changes the method
# because of a result here moves that set to tuned.yml.
sets:
  - name: football matches
    rows: select *, left(date::varchar, 7) as delivery from 'football.json'
    load: {event_time: date}
    measures: [home_score, away_score]
    categories: [division]
    texts: [division, home_team, away_team]
  - name: daily quotes
    rows: >-
      select * exclude (column00), date_trunc('week', Date::date) as delivery
      from read_csv('dash-stock-ticker-demo.csv', all_varchar = true, header = true)
    load: {event_time: Date}
    measures: [Open, Close, Volume]
    categories: [Stock]
    texts: [Stock]
  - name: online purchases
    rows: >-
      select * replace (strptime("Order Date", '%m/%d/%Y')::date as "Order Date"),
        date_trunc('month', strptime("Order Date", '%m/%d/%Y')) as delivery
      from read_csv('amazon-purchases-sample.csv', all_varchar = true)
    load: {event_time: Order Date}
    measures: [Purchase Price Per Unit, Quantity]
    categories: [Shipping Address State]
    texts: [Shipping Address State, Title, Category]
  - name: relief pitchers
    rows: select *, year as delivery from read_csv('goose_rawdata.csv', all_varchar = true)
    load: {event_time: year}
    measures: [goose_eggs, ppf, gwar]
    categories: [league, team]
    texts: [name, team, league]
  - name: basketball players
    rows: select *, season as delivery from read_csv('historical_RAPTOR_by_player.csv', all_varchar = true)
    load: {event_time: season}
    measures: [poss, mp, war_total]
    texts: [player_name, player_id]
  - name: poll averages
    rows: >-
      select * replace (strptime(modeldate, '%m/%d/%Y')::date as modeldate),
        date_trunc('week', strptime(modeldate, '%m/%d/%Y')) as delivery
      from read_csv('impeachment_topline.csv', all_varchar = true)
    load: {event_time: modeldate}
    measures: [yes_estimate, no_estimate]
    categories: [party, category_group]
    texts: [party, category_group, subgroup]
