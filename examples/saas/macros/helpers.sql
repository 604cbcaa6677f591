{# The Monday of a week, or the first day of a month. #}
{% macro start_of(period, moment) -%}
    cast({{ dbt.date_trunc(period, moment) }} as date)
{%- endmacro %}

{% macro weeks_between(first_monday, last_monday) -%}
    cast({{ dbt.datediff(first_monday, last_monday, 'day') }} / 7 as integer)
{%- endmacro %}

{# The engines divide decimals to different scales, and doubles alike. #}
{% macro ratio(part, whole) -%}
    cast(round(cast({{ part }} as double) / nullif({{ whole }}, 0), 4) as decimal(12, 4))
{%- endmacro %}

{% test unique_together(model, columns) %}
    select {{ columns | join(', ') }} from {{ model }} group by all having count(*) > 1
{% endtest %}
