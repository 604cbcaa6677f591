{# What a model may ask about how it is being built, and how it runs SQL while it is rendered. #}

{% macro should_full_refresh() %}
  {% set configured = config.get('full_refresh') %}
  {% do return(flags.FULL_REFRESH if configured is none else configured) %}
{% endmacro %}

{% macro is_incremental() %}
  {% if config.get('materialized') != 'incremental' or should_full_refresh() %}
    {% do return(false) %}
  {% endif %}
  {% set existing = load_relation(this) %}
  {% do return(existing is not none and existing.is_table) %}
{% endmacro %}

{% macro load_relation(relation) %}
  {% do return(adapter.get_relation(relation.database, relation.schema, relation.identifier)) %}
{% endmacro %}

{% macro load_cached_relation(relation) %}
  {% do return(load_relation(relation)) %}
{% endmacro %}

{% macro set_sql_header(config) -%}
  {% do config.set('sql_header', caller()) %}
{%- endmacro %}

{% macro statement(name=none, fetch_result=false, auto_begin=true, language='sql') -%}
  {% if execute -%}
    {% if language != 'sql' -%}
      {% do exceptions.raise_compiler_error('A statement in ' ~ language ~ ' is not supported.') -%}
    {% endif -%}
    {% set text = caller() -%}
    {% do write(text) if name == 'main' -%}
    {% set response, table = adapter.execute(text, auto_begin=auto_begin, fetch=fetch_result) -%}
    {% do store_result(name, response, table) if name is not none -%}
  {% endif -%}
{% endmacro %}

{% macro noop_statement(name=none, message=none, code=none, rows_affected=none, res=none) -%}
  {% set text = caller() -%}
  {% do write(text) if name == 'main' -%}
  {% do store_raw_result(name, message, code, rows_affected, res) if name is not none -%}
{% endmacro %}

{% macro run_query(sql) %}
  {% call statement('run_query_statement', fetch_result=true, auto_begin=false) %}{{ sql }}{% endcall %}
  {% do return(load_result('run_query_statement').table) %}
{% endmacro %}
