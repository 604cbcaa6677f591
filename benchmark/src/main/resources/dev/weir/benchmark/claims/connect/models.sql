uncache table repeated;

-- Nine of the ten tests, in one scan.
select assert_true(count(*) = 0, 'A test has failed.')
from claim_lines left join (select distinct diagnosis_code, true as known from diagnoses) using (diagnosis_code)
where line_id is null or claim_id is null or patient_id is null or known is null
  or service_date is null or charge is null
  or payer not in ('Medicare', 'Medicaid', 'Commercial', 'Self pay')
  or place_of_service not in ('office', 'inpatient', 'emergency', 'telehealth');

select assert_true(count(*) = 0, 'A line comes twice.')
from (select line_id from claim_lines group by line_id having count(*) > 1);

create or replace table monthly_chapters using iceberg as
select date_trunc('month', service_date)::date as month, chapter, count(*) as lines, sum(charge) as charged
from claim_lines group by all;

create or replace table weekly_regions using iceberg as
select date_trunc('week', service_date)::date as week, left(zip, 3) as region, count(*) as lines, sum(charge) as charged
from claim_lines group by all;

create or replace table alerts using iceberg as
select * from (
  select week, region, lines,
    avg(lines) over (partition by region order by week rows between 8 preceding and 1 preceding) as usual_lines
  from weekly_regions)
where lines > 1.2 * usual_lines
