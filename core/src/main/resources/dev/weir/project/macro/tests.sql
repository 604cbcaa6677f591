{# The four generic tests. Each gives the rows that fail, with the column names that dbt gives,
   since a project's `fail_calc` may name them. #}

{% macro default__test_not_null(model, column_name) -%}
select * from {{ model }} where {{ column_name }} is null
{%- endmacro %}

{% macro default__test_unique(model, column_name) -%}
select unique_field, count(*) as n_records
from (select {{ column_name }} as unique_field from {{ model }})
where unique_field is not null
group by unique_field
having count(*) > 1
{%- endmacro %}

{# dbt pastes each value between quotes, so projects write an apostrophe twice. Both forms work. #}
{% macro default__test_accepted_values(model, column_name, values, quote=true) -%}
{%- set accepted = [] -%}
{%- for value in values -%}
  {%- set escaped = value | string | replace("''", "'") | replace("'", "''") -%}
  {%- do accepted.append("'" ~ escaped ~ "'" if quote else value) -%}
{%- endfor -%}
select value_field, count(*) as n_records
from (select {{ column_name }} as value_field from {{ model }})
where value_field not in ({{ accepted | join(', ') }})
group by value_field
{%- endmacro %}

{% macro default__test_relationships(model, column_name, to, field) -%}
select from_field
from (select {{ column_name }} as from_field from {{ model }})
anti join (select {{ field }} as to_field from {{ to }}) on from_field = to_field
where from_field is not null
{%- endmacro %}

{# What a generic test gets as `model`: the relation, narrowed by the test's `where`. #}
{% macro default__get_where_subquery(relation) %}
  {% set condition = config.get('where') %}
  {% if not condition %}
    {% do return(relation) %}
  {% endif %}
  {% do return('(select * from ' ~ relation ~ ' where ' ~ condition ~ '\n) dbt_subquery') %}
{% endmacro %}

{% macro should_store_failures() %}
  {% set configured = config.get('store_failures') %}
  {% do return(flags.STORE_FAILURES if configured is none else configured) %}
{% endmacro %}
