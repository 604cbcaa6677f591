select * from (
    select week, region, lines,
        avg(lines) over (partition by region order by week rows between 8 preceding and 1 preceding) as usual_lines
    from {{ ref('weekly_regions') }}
)
where lines > 1.2 * usual_lines
