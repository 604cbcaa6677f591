{# The built-in macros whose SQL differs on Spark. Each gives the values and types that it gives on
   DuckDB, so Spark's `timestamp`, which has a zone, stands only where DuckDB's has one too. #}

{% macro spark__type_string() %}string{% endmacro %}
{% macro spark__type_timestamp() %}timestamp_ntz{% endmacro %}
{% macro spark__type_numeric() %}decimal(28,6){% endmacro %}
{% macro spark__cast_bool_to_text(field) %}cast({{ field }} as string){% endmacro %}

{# Text #}

{% macro spark__hash(field) %}md5(cast({{ field }} as string)){% endmacro %}

{% macro spark__escape_single_quotes(expression) -%}
  {{ expression | replace('\\', '\\\\') | replace("'", "\\'") }}
{%- endmacro %}

{# Spark splits at a pattern, in which nothing between \Q and \E is special. #}
{% macro spark__split_part(string_text, delimiter_text, part_number) -%}
  try_element_at(split({{ string_text }}, concat('\\Q', replace({{ delimiter_text }}, '\\E', '\\E\\\\E\\Q'), '\\E')), {{ part_number }})
{%- endmacro %}

{# Aggregates #}

{% macro spark__any_value(expression) %}any_value({{ expression }}, true){% endmacro %}

{# Only listagg itself takes an order, so a limit cuts its text, at a character that is never in use. #}
{% macro spark__listagg(measure, delimiter_text="','", order_by_clause=none, limit_num=none) -%}
  {% set order = ' within group (' ~ order_by_clause ~ ')' if order_by_clause else '' -%}
  {% if limit_num -%}
    replace(substring_index(listagg({{ measure }}, '\uFFFF'){{ order }}, '\uFFFF', {{ limit_num }}), '\uFFFF', {{ delimiter_text }})
  {%- else -%}
    listagg({{ measure }}, {{ delimiter_text }}){{ order }}
  {%- endif %}
{%- endmacro %}

{# Arrays #}

{% macro spark__array_construct(inputs=[], data_type='integer') -%}
  {{ 'array(' ~ inputs | join(', ') ~ ')' if inputs else 'cast(array() as array<' ~ data_type ~ '>)' }}
{%- endmacro %}

{% macro spark__array_concat(array_1, array_2) %}concat({{ array_1 }}, {{ array_2 }}){% endmacro %}

{# Dates and times #}

{% macro spark__current_timestamp() %}current_timestamp(){% endmacro %}
{% macro spark__current_timestamp_backcompat() %}localtimestamp(){% endmacro %}
{% macro spark__current_timestamp_in_utc_backcompat() %}convert_timezone('UTC', localtimestamp()){% endmacro %}
{% macro spark__snapshot_get_time() %}localtimestamp(){% endmacro %}
{% macro spark__snapshot_string_as_time(timestamp) %}cast('{{ timestamp }}' as timestamp_ntz){% endmacro %}

{% macro spark__date_trunc(datepart, date) -%}
  cast(date_trunc('{{ dbt._spark_unit(datepart) }}', {{ date }}) as timestamp_ntz)
{%- endmacro %}

{# The coalesce turns a date or a text into a timestamp with no zone, and leaves a zone that is there. #}
{% macro spark__dateadd(datepart, interval, from_date_or_timestamp) -%}
  timestampadd({{ dbt._spark_unit(datepart) }}, cast({{ interval }} as bigint), coalesce({{ from_date_or_timestamp }}, cast(null as timestamp_ntz)))
{%- endmacro %}

{# The boundaries that lie between two moments. A week begins on Sunday. #}
{% macro spark__datediff(first_date, second_date, datepart) -%}
  {% set unit = dbt._spark_unit(datepart) -%}
  {% set starts = [] -%}
  {% for date in [first_date, second_date] -%}
    {% set moment = 'cast(' ~ date ~ ' as timestamp_ntz)' ~ (' + interval 1 day' if unit == 'week' else '') -%}
    {% do starts.append("date_trunc('" ~ unit ~ "', " ~ moment ~ ')') -%}
  {% endfor -%}
  timestampdiff({{ unit }}, {{ starts | join(', ') }})
{%- endmacro %}

{# Spark's date_trunc gives null for a unit that it does not know. #}
{% macro _spark_unit(datepart) %}
  {% set unit = (datepart | lower).rstrip('s') %}
  {% if unit not in 'year quarter month week day hour minute second millisecond microsecond'.split() %}
    {% do exceptions.raise_compiler_error("Spark has no unit of time '" ~ datepart ~ "'.") %}
  {% endif %}
  {% do return(unit) %}
{% endmacro %}

{% macro spark__generate_series(upper_bound) %}
  select id as generated_number from range(1, {{ upper_bound }} + 1)
{% endmacro %}

{# Tests #}

{% macro spark__test_accepted_values(model, column_name, values, quote=true) -%}
{%- set accepted = [] -%}
{%- for value in values -%}
  {%- set escaped = dbt.escape_single_quotes(value | string | replace("''", "'")) -%}
  {%- do accepted.append("'" ~ escaped ~ "'" if quote else value) -%}
{%- endfor -%}
select value_field, count(*) as n_records
from (select {{ column_name }} as value_field from {{ model }})
where value_field not in ({{ accepted | join(', ') }})
group by value_field
{%- endmacro %}

{# Relations. Spark has no information schema, so the lake itself is asked. #}

{% macro spark__list_schemas(database) %}
  {% set names = [] %}
  {% for name in adapter.list_schemas(database) %}
    {% do names.append("'" ~ dbt.escape_single_quotes(name) ~ "'") %}
  {% endfor %}
  {% do return(run_query('select explode(' ~ dbt.array_construct(names, 'string') ~ ') as schema_name')) %}
{% endmacro %}

{% macro spark__list_relations_without_caching(schema_relation) %}
  {% set rows = [] %}
  {% for relation in adapter.list_relations_without_caching(schema_relation) %}
    {% set texts = [] %}
    {% for text in [relation.database, relation.identifier, relation.schema, relation.type] %}
      {% do texts.append("'" ~ dbt.escape_single_quotes(text) ~ "'") %}
    {% endfor %}
    {% do rows.append('struct(' ~ texts | join(', ') ~ ')') %}
  {% endfor %}
  {% set listing = dbt.array_construct(rows, 'struct<a: string, b: string, c: string, d: string>') %}
  {% do return(run_query('select inline(' ~ listing ~ ') as (database, name, schema, type)')) %}
{% endmacro %}

{% macro spark__drop_table(relation) %}drop table if exists {{ relation.render() }}{% endmacro %}
{% macro spark__drop_view(relation) %}drop view if exists {{ relation.render() }}{% endmacro %}

{% macro spark__create_table_as(temporary, relation, compiled_code, language='sql') %}
  {{ config.get('sql_header') or '' }}
  create {{ 'or replace temporary view' if temporary else 'table' }}
    {{ relation.include(database=not temporary, schema=not temporary).render() }} as (
    {{ compiled_code }}
  );
{% endmacro %}
