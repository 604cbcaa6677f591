{# dbt's cross-database macros, in DuckDB's SQL. #}

{% macro default__type_string() %}{{ api.Column.translate_type('string') }}{% endmacro %}
{% macro default__type_timestamp() %}timestamp{% endmacro %}
{% macro default__type_float() %}float{% endmacro %}
{% macro default__type_numeric() %}numeric(28,6){% endmacro %}
{% macro default__type_bigint() %}bigint{% endmacro %}
{% macro default__type_int() %}integer{% endmacro %}
{% macro default__type_boolean() %}boolean{% endmacro %}

{# In dbt these have space around them, and a project may count on that. #}
{% macro default__except() %} except {% endmacro %}
{% macro default__intersect() %} intersect {% endmacro %}

{% macro default__cast(field, type) %}cast({{ field }} as {{ type }}){% endmacro %}

{# As in dbt-duckdb, a value that does not convert is an error and not a null. #}
{% macro default__safe_cast(field, type) %}cast({{ field }} as {{ type }}){% endmacro %}

{% macro default__cast_bool_to_text(field) %}cast({{ field }} as TEXT){% endmacro %}

{% macro default__equals(expr1, expr2) -%}
  {% set nulls_match = adapter.behavior.enable_truthy_nulls_equals_macro -%}
  ({{ expr1 }} {{ 'is not distinct from' if nulls_match else '=' }} {{ expr2 }})
{%- endmacro %}

{# Text #}

{% macro default__concat(fields) %}{{ fields | join(' || ') }}{% endmacro %}
{% macro default__hash(field) %}md5(cast({{ field }} as TEXT)){% endmacro %}
{% macro default__length(expression) %}length({{ expression }}){% endmacro %}
{% macro default__string_literal(value) %}'{{ value }}'{% endmacro %}
{% macro default__escape_single_quotes(expression) %}{{ expression | replace("'", "''") }}{% endmacro %}

{% macro default__position(substring_text, string_text) -%}
  position({{ substring_text }} in {{ string_text }})
{%- endmacro %}

{% macro default__replace(field, old_chars, new_chars) -%}
  replace({{ field }}, {{ old_chars }}, {{ new_chars }})
{%- endmacro %}

{% macro default__right(string_text, length_expression) -%}
  right({{ string_text }}, {{ length_expression }})
{%- endmacro %}

{# A part past the end is null, where DuckDB's own split_part gives ''. #}
{% macro duckdb__split_part(string_text, delimiter_text, part_number) -%}
  string_split({{ string_text }}, {{ delimiter_text }})[{{ part_number }}]
{%- endmacro %}

{% macro _split_part_negative(string_text, delimiter_text, part_number) -%}
  split_part({{ string_text }}, {{ delimiter_text }}, {{ part_number }})
{%- endmacro %}

{# Aggregates #}

{% macro duckdb__any_value(expression) %}arbitrary({{ expression }}){% endmacro %}
{% macro default__bool_or(expression) %}bool_or({{ expression }}){% endmacro %}

{% macro duckdb__listagg(measure, delimiter_text="','", order_by_clause=none, limit_num=none) -%}
  {% set order = order_by_clause or '' -%}
  {% if limit_num -%}
    list_aggr(list({{ measure }} {{ order }})[:{{ limit_num }}], 'string_agg', {{ delimiter_text }})
  {%- else -%}
    string_agg({{ measure }}, {{ delimiter_text }} {{ order }})
  {%- endif %}
{%- endmacro %}

{# Arrays #}

{% macro default__array_construct(inputs=[], data_type='integer') -%}
  array[{{ inputs | join(', ') }}]{{ '' if inputs else '::' ~ data_type ~ '[]' }}
{%- endmacro %}

{% macro default__array_append(array, new_element) -%}
  array_append({{ array }}, {{ new_element }})
{%- endmacro %}

{% macro default__array_concat(array_1, array_2) %}array_cat({{ array_1 }}, {{ array_2 }}){% endmacro %}

{# Dates and times #}

{% macro duckdb__current_timestamp() %}now(){% endmacro %}
{% macro default__current_timestamp_backcompat() %}current_timestamp::timestamp{% endmacro %}
{% macro default__current_timestamp_in_utc_backcompat() %}timezone('UTC', now()){% endmacro %}
{% macro duckdb__snapshot_get_time() %}{{ current_timestamp() }}::timestamp{% endmacro %}
{% macro duckdb__snapshot_string_as_time(timestamp) %}'{{ timestamp }}'::timestamp{% endmacro %}
{% macro duckdb__date(year, month, day) %}make_date({{ year }}, {{ month }}, {{ day }}){% endmacro %}
{% macro default__date_trunc(datepart, date) %}date_trunc('{{ datepart }}', {{ date }}){% endmacro %}

{% macro duckdb__dateadd(datepart, interval, from_date_or_timestamp) -%}
  {% set step = {'quarter': '3 month', 'week': '7 day'}.get(datepart | lower, '1 ' ~ datepart) -%}
  ({{ from_date_or_timestamp }} + cast({{ interval }} as bigint) * interval {{ step }})
{%- endmacro %}

{# The boundaries that lie between two moments. A week begins on Sunday. #}
{% macro duckdb__datediff(first_date, second_date, datepart) -%}
  {% set moments = [] -%}
  {% for date in [first_date, second_date] -%}
    {% set moment = 'cast(' ~ date ~ ' as timestamp)' -%}
    {% do moments.append("date_trunc('week', " ~ moment ~ ' + interval 1 day)' if datepart == 'week' else moment) -%}
  {% endfor -%}
  date_diff('{{ datepart }}', {{ moments | join(', ') }})
{%- endmacro %}

{% macro duckdb__last_day(date, datepart) %}{{ dbt.default_last_day(date, datepart) }}{% endmacro %}

{% macro default_last_day(date, datepart) -%}
  {% set next_start = dbt.dateadd(datepart, '1', dbt.date_trunc(datepart, date)) -%}
  cast({{ dbt.dateadd('day', '-1', next_start) }} as date)
{%- endmacro %}

{# Series #}

{% macro duckdb__generate_series(upper_bound) %}
  select generated_number from generate_series(1, {{ upper_bound }}) as series (generated_number)
{% endmacro %}

{% macro default__get_powers_of_two(upper_bound) %}
  {% if upper_bound <= 0 %}
    {% do exceptions.raise_compiler_error('The upper bound must be positive.') %}
  {% endif %}
  {% for power in range(1, 100) if 2 ** power >= upper_bound %}
    {% do return(power) %}
  {% endfor %}
{% endmacro %}

{% macro default__get_intervals_between(start_date, end_date, datepart) %}
  {% set answer = run_query('select ' ~ dbt.datediff(start_date, end_date, datepart)) %}
  {% do return(answer[0][0] if execute else 1) %}
{% endmacro %}

{% macro default__date_spine(datepart, start_date, end_date) %}
  {% set count = dbt.get_intervals_between(start_date, end_date, datepart) %}
  select * from (
    select {{ dbt.dateadd(datepart, 'generated_number - 1', start_date) }} as date_{{ datepart }}
    from ({{ dbt.generate_series(count) }})
  )
  where date_{{ datepart }} <= {{ end_date }}
{% endmacro %}

{# Dates in the template itself #}

{% macro convert_datetime(date_str, date_fmt) %}
  {% set fault = "The date '%s' is not of the form '%s'." % (date_str, date_fmt) %}
  {% do return(try_or_compiler_error(fault, modules.datetime.datetime.strptime, date_str.strip(), date_fmt)) %}
{% endmacro %}

{% macro dates_in_range(start_date_str, end_date_str=none, in_fmt='%Y%m%d', out_fmt='%Y%m%d') %}
  {% set first = convert_datetime(start_date_str, in_fmt) %}
  {% set last = first if end_date_str is none else convert_datetime(end_date_str, in_fmt) %}
  {% if last < first %}
    {% do exceptions.raise_compiler_error('The range starts at %s, after its end at %s.' % (first, last)) %}
  {% endif %}
  {% set dates = [] %}
  {% for offset in range((last - first).days + 1) %}
    {% set day = first + modules.datetime.timedelta(days=offset) %}
    {% do dates.append(day.strftime(out_fmt) if out_fmt else day) %}
  {% endfor %}
  {% do return(dates) %}
{% endmacro %}

{% macro partition_range(raw_partition_date, date_fmt='%Y%m%d') %}
  {% set ends = (raw_partition_date | string).split(',') %}
  {% if ends | length > 2 %}
    {% do exceptions.raise_compiler_error('A range is one date or two, not ' ~ raw_partition_date) %}
  {% endif %}
  {% do return(dates_in_range(ends[0], ends[-1], in_fmt=date_fmt)) %}
{% endmacro %}

{% macro py_current_timestring() %}
  {% do return(modules.datetime.datetime.now().strftime('%Y%m%d%H%M%S%f')) %}
{% endmacro %}
