# Generated streams with what happens to sound data. They name no columns to spoil, so only
# their clean deliveries are counted.
setup: |
  create macro chance(d, n, salt) as (hash(d || '/' || n || '/' || salt) % 999983 + 0.5) / 999983;
  create macro bell(d, n, salt) as sqrt(-2 * ln(chance(d, n, salt))) * cos(2 * pi() * chance(d, n, salt || '2'));
  create macro one_of(d, n, salt, names) as names[1 + floor(pow(chance(d, n, salt), 1.5) * len(names))::int];
  create macro day_of(d) as date '2025-01-06' + d::int;
  create macro month_of(d) as strftime(date '2022-01-01' + to_months(d::int), '%Y-%m');
  create macro sales(periods, rate) as table
    select d, n, row_number() over (order by d, n) as id,
      one_of(d, n, 'r', ['north', 'south', 'east', 'west']) as region,
      'C' || lpad(floor(chance(d, n, 'c') * 5000)::int::varchar, 5, '0') as customer,
      round(exp(3.5 + 0.7 * bell(d, n, 'a')), 2) as amount,
      1 + floor(pow(chance(d, n, 'q'), 3) * 6)::int as quantity
    from (select d, unnest(range(greatest(1, round(rate + sqrt(rate) * bell(d, 0, 'n')))::int)) as n
      from range(periods) as steps(d));
  create macro daily(periods, rate) as table select *, day_of(d) as day from sales(periods, rate);
  create macro monthly(periods, rate) as table select *, month_of(d) as month from sales(periods, rate);
sets:
  - name: fast growth
    rows: select * exclude (d, n), d as delivery from monthly(24, 30 * pow(1.22, d))
    load: {event_time: month}
  - name: slow decline
    rows: select * exclude (d, n), d as delivery from monthly(24, 900 * pow(0.88, d))
    load: {event_time: month}
  - name: seasons in volume and size
    rows: >-
      select * exclude (d, n) replace (round(amount * (1 + 0.5 * cos(d * pi() / 6)), 2) as amount), d as delivery
      from monthly(40, 300 * (1 + 0.6 * sin(d * pi() / 6)))
    load: {event_time: month}
  - name: a December peak
    rows: >-
      select * exclude (d, n), d as delivery
      from monthly(40, 200 * pow(1.02, d) * case d % 12 when 10 then 1.4 when 11 then 2.2 when 0 then 0.75 else 1 end)
    load: {event_time: month}
  - name: quiet weekends
    rows: select * exclude (d, n), d as delivery from daily(40, [300, 300, 310, 300, 270, 60, 30][d % 7 + 1])
    load: {event_time: day}
  - name: weekends without a time
    rows: select * exclude (d, n), d as delivery from daily(40, [300, 300, 310, 300, 270, 150, 120][d % 7 + 1])
  - name: a region that rests on Sundays
    rows: >-
      select * exclude (d, n), d as delivery from daily(30, if(d % 7 < 5, 300, 120))
      where d % 7 < 6 or region <> 'west'
    load: {event_time: day}
  - name: office days and holidays
    rows: >-
      select * exclude (d, n), d as delivery from daily(150, 120)
      where d > 80 and d % 7 < 5 and strftime(day, '%m-%d') not in ('04-18', '04-21', '05-01', '05-26')
    load: {event_time: day}
  - name: a shop at the end of the year
    rows: >-
      select * exclude (d, n), d as delivery
      from daily(366, [200, 200, 200, 210, 240, 280, 150][d % 7 + 1] * case strftime(day_of(d), '%m-%d')
        when '11-28' then 3.5 when '12-01' then 2.6 when '12-24' then 0.5 when '12-25' then 0.15
        when '12-26' then 0.5 when '01-01' then 0.3 else 1 end)
      where d > 305
    load: {event_time: day}
  - name: tiny batches
    rows: select * exclude (d, n), d as delivery from daily(60, 4)
    load: {event_time: day}
  - name: batches of any size
    rows: select * exclude (d, n), d as delivery from daily(50, exp(4 + bell(d, 0, 's')))
  - name: heavy tails
    rows: >-
      select * exclude (d, n) replace (round(10 / pow(chance(d, n, 'p'), 1 / 1.1), 2) as amount),
        ceil(exp(6 + 2.5 * bell(d, n, 'b')))::bigint as bytes, d as delivery
      from daily(60, 150)
    load: {event_time: day}
  - name: rising ids and counters
    rows: >-
      select * exclude (d, n), 'INV-' || id as invoice, id * id as total, 1736000000 + d * 86400 + n as stamp,
        'export-' || d as export, d + 1 as run, if(d < 20, id, 9000000 + id) as order_id, d as delivery
      from daily(40, 300)
    load: {event_time: day}
  - name: new and passing categories
    rows: >-
      select * exclude (d, n) replace (if(d > 10 and chance(d, n, 'x') < 0.3, 'EU-Central 2', region) as region),
        one_of(d, n, 'p', ['Basic', 'Pro', 'Team', 'Pro Max', 'Café'][:3 + (d > 14)::int + (d > 20)::int]) as plan,
        'campaign ' || chr(97 + ((d + chance(d, n, 'k') * 8) // 8)::int) as campaign,
        '3.' || floor((d + chance(d, n, 'v') * 4) / 7)::int || '.0' as version, d as delivery
      from daily(40, 200)
    load: {event_time: day}
  - name: late corrections
    rows: >-
      select * exclude (d, n), d * 2 as delivery from monthly(20, 200) union all
      select * exclude (d, n) replace (amount + 1 as amount), d * 2 + 7 from monthly(16, 200)
      where d % 3 = 0 and d > 2 and region = 'east' and amount > 40
    load: {event_time: month, mode: upsert, key: [id]}
  - name: rows that come late
    rows: >-
      select * exclude (d, n), d + floor(-ln(chance(d, n, 'l')) * 0.8)::int as delivery from daily(40, 200)
      where delivery < 40
    load: {event_time: day}
  - name: weeks after months, then days
    rows: >-
      select * exclude (d, n),
        case when d < 238 then date_trunc('month', day) when d < 294 then date_trunc('week', day) else day end as delivery
      from daily(310, if(d % 7 < 5, 40, 15))
    load: {event_time: day}
  - name: a backlog
    rows: select * exclude (d, n), if(d between 12 and 20, 20, d) as delivery from daily(30, 100)
    load: {event_time: day}
  - name: sparse and constant columns
    rows: >-
      select * exclude (d, n), 'EUR' as currency, 19 as tax, 0 as fee,
        if(chance(d, n, 'o') < 0.01 or d + n = 0, one_of(d, n, 't', ['call back', 'URGENT!!', 'n/a', 'see #4411']), null) as note,
        if(chance(d, n, 'f') < 0.03, round(amount * chance(d, n, 'g'), 2), null) as refund,
        if(chance(d, n, 'u') < if(d % 10 = 3, 0.4, 0.1), 'SAVE' || d // 10, null) as coupon, d as delivery
      from daily(50, 120)
    load: {event_time: day}
  - name: names and free text
    rows: >-
      select * exclude (d, n),
        one_of(d, n, 'w', ['Ana', 'José', 'Zoë', 'Li', 'JO', 'Åsa', 'Иван', '美咲']) || ' '
          || one_of(d, n, 'z', ['Smith', 'O''Neil', 'Müller', 'de la Cruz', 'Smith-Jones', 'SÃO']) as name,
        repeat(one_of(d, n, 'y', ['ok ', 'Late again! ', 'item 12 broken, ', 'thanks :) ']),
          ceil(exp(bell(d, n, 'h')))::int) || n as comment, d as delivery
      from daily(50, 25)
    load: {event_time: day}
  - name: snapshots
    rows: >-
      select n as id, one_of(0, n, 'r', ['north', 'south', 'east', 'west']) as region,
        if(d - n / 8 + 40 > 45, 'active', 'trial') as status, round(exp(4 + bell(0, n, 'a')) * (1 + d / 20), 2) as balance,
        d as delivery
      from range(30) as days(d), range(600) as members(n)
      where n < 300 + d * 8 and chance(0, n, 'gone') * 200 > d
    load: {mode: replace}
  - name: snapshots of a small team
    rows: >-
      select 'member ' || chr(65 + n::int) as name, one_of(0, n, 'r', ['sales', 'support', 'legal']) as team,
        3000 + 100 * n as pay, d as delivery
      from range(24) as days(d), range(26) as members(n) where n between d // 7 and 18 + d // 5
    load: {mode: replace}
  - name: changes after a full copy
    rows: >-
      select * exclude (d, n) replace (if(op = 'u', id // 2, id) as id), d as delivery
      from (select *, if(d < 6, 'r', one_of(d, n, 'o', ['c', 'u', 'u', 'd'])) as op from daily(30, 150))
    load: {event_time: day, mode: upsert, key: [id], order_by: day, deleted_when: op = 'd', tolerate: 100%}
  - name: a cursor at odd times
    rows: >-
      select * exclude (d, n, minute), timestamp '2025-01-06' + to_minutes(minute) as updated,
        floor(minute / 400 + 0.9 * sin(minute / 700))::int as delivery
      from (select *, (d * 60 + floor(chance(d, n, 'm') * 60))::int as minute
        from sales(400, if(d % 24 between 7 and 19, 30, 3) * if(d // 24 % 7 < 5, 1, 0.4)))
    load: {event_time: updated}
  - name: hourly files
    rows: >-
      select * exclude (d, n), timestamp '2025-01-06' + to_hours(d::int) + to_seconds(n::int) as time, d as delivery
      from sales(66, 130 - 120 * cos((d - 3) * pi() / 12))
    load: {event_time: time}
  - name: temperatures and rain
    rows: >-
      select day_of(d) as day, 'station ' || chr(65 + n::int) as station,
        round(8 - 12 * cos(d * pi() / 182) + 3 * bell(d, 0, 't') + bell(d, n, 't'), 1) as celsius,
        round(greatest(0, 4 * bell(d, 0, 'w') + bell(d, n, 'w')), 1) as rain, d as delivery
      from range(40, 106) as days(d), range(20) as stations(n)
    load: {event_time: day}
  - name: few possible rows
    rows: select region, quantity, d as delivery from daily(30, 60 * pow(1.05, d))
  - name: prices that rise
    rows: >-
      select * exclude (d, n) replace (round(amount * pow(1.08, d) * if(d > 15, 1.25, 1), 2) as amount), d as delivery
      from monthly(30, 200)
    load: {event_time: month}
