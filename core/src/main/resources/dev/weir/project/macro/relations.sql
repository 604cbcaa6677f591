{# Looking at relations, and changing them. #}

{% macro duckdb__get_columns_in_relation(relation) %}
  {% do return(adapter.describe_relation(relation)) %}
{% endmacro %}

{% macro sql_convert_columns_in_relation(table) %}
  {% set columns = [] %}
  {% for row in table %}{% do columns.append(api.Column(*row)) %}{% endfor %}
  {% do return(columns) %}
{% endmacro %}

{% macro get_list_of_column_names(columns) %}
  {% do return(columns | map(attribute='name') | list) %}
{% endmacro %}

{% macro default__get_empty_subquery_sql(select_sql, select_sql_header=none) %}
  {{ select_sql_header or '' }}
  select * from (
    {{ select_sql }}
  ) as __dbt_sbq where false limit 0
{% endmacro %}

{% macro default__get_empty_schema_sql(columns) %}
  select
  {% for column in columns.values() -%}
    {% if not column.data_type %}{% do exceptions.column_type_missing([column.name]) %}{% endif -%}
    cast(null as {{ column.data_type }}) as {{ adapter.quote(column.name) if column.quote else column.name }}
    {{- ',' if not loop.last }}
  {% endfor %}
{% endmacro %}

{% macro get_column_schema_from_query(select_sql, select_sql_header=none) %}
  {% do adapter.execute(select_sql_header) if select_sql_header %}
  {% do return(adapter.get_column_schema_from_query(select_sql)) %}
{% endmacro %}

{% macro default__get_columns_in_query(select_sql) %}
  {% do return(run_query(get_empty_subquery_sql(select_sql)).column_names | list) %}
{% endmacro %}

{% macro default__get_limit_subquery_sql(sql, limit) %}
  select * from (
    {{ sql }}
  ) {{ 'limit ' ~ limit if limit is not none }}
{% endmacro %}

{% macro default__information_schema_name(database) %}INFORMATION_SCHEMA{% endmacro %}

{% macro duckdb__list_schemas(database) %}
  {% set query %}
    select schema_name from information_schema.schemata
    {% if database %}where lower(catalog_name) = lower('{{ escape_single_quotes(database | trim('"')) }}'){% endif %}
    order by schema_name
  {% endset %}
  {% do return(run_query(query)) %}
{% endmacro %}

{% macro duckdb__check_schema_exists(information_schema, schema) %}
  {% set found = adapter.check_schema_exists(information_schema.database, schema) %}
  {% do return(run_query('select ' ~ found | int)) %}
{% endmacro %}

{% macro duckdb__list_relations_without_caching(schema_relation) %}
  {% set query %}
    select table_catalog as database, table_name as name, table_schema as schema,
      if(table_type = 'VIEW', 'view', 'table') as type
    from information_schema.tables
    where lower(table_schema) = lower('{{ escape_single_quotes(schema_relation.schema) }}')
    order by table_name
  {% endset %}
  {% do return(run_query(query)) %}
{% endmacro %}

{% macro default__get_or_create_relation(database, schema, identifier, type) %}
  {% set found = adapter.get_relation(database, schema, identifier) %}
  {% do return([found is not none, found or api.Relation.create(database, schema, identifier, type)]) %}
{% endmacro %}

{# A temporary table belongs to its connection, and has neither database nor schema. #}
{% macro duckdb__make_temp_relation(base_relation, suffix='__dbt_tmp') %}
  {% set name = base_relation.identifier ~ suffix ~ py_current_timestring() %}
  {% do return(api.Relation.create(identifier=name, type=base_relation.type)) %}
{% endmacro %}

{% macro default__make_intermediate_relation(base_relation, suffix='__dbt_tmp') %}
  {% do return(base_relation.replace_path(identifier=base_relation.identifier ~ suffix)) %}
{% endmacro %}

{% macro default__make_backup_relation(base_relation, backup_relation_type, suffix='__dbt_backup') %}
  {% set path = {'identifier': base_relation.identifier ~ suffix} %}
  {% do return(base_relation.incorporate(path=path, type=backup_relation_type)) %}
{% endmacro %}

{% macro duckdb__create_schema(relation) -%}
  {% do adapter.execute('create schema if not exists ' ~ relation.without_identifier().render()) %}
{%- endmacro %}

{% macro duckdb__drop_schema(relation) -%}
  {% do adapter.execute('drop schema if exists ' ~ relation.without_identifier().render() ~ ' cascade') %}
{%- endmacro %}

{% macro default__drop_schema_named(schema_name) -%}
  {% do adapter.drop_schema(api.Relation.create(schema=schema_name)) %}
{%- endmacro %}

{% macro default__drop_table(relation) %}drop table if exists {{ relation.render() }} cascade{% endmacro %}
{% macro default__drop_view(relation) %}drop view if exists {{ relation.render() }} cascade{% endmacro %}

{# What `ref()` and `this` give has no type, so the lake is asked for it. #}
{% macro default__get_drop_sql(relation) -%}
  {{ drop_view(relation) if (load_relation(relation) or relation).is_view else drop_table(relation) }}
{%- endmacro %}

{% macro duckdb__drop_relation(relation) %}{% do adapter.execute(get_drop_sql(relation)) %}{% endmacro %}

{% macro drop_relation_if_exists(relation) -%}
  {% do adapter.drop_relation(relation) if relation is not none %}
{%- endmacro %}

{% macro default__truncate_relation(relation) -%}
  {% do adapter.execute('delete from ' ~ relation.render()) %}
{%- endmacro %}

{% macro default__get_rename_sql(relation, new_name) -%}
  alter {{ 'view' if (load_relation(relation) or relation).is_view else 'table' }} {{ relation.render() }}
  rename to {{ adapter.quote(new_name) }}
{%- endmacro %}

{% macro duckdb__rename_relation(from_relation, to_relation) -%}
  {% do adapter.execute(get_rename_sql(from_relation, to_relation.identifier)) %}
{%- endmacro %}

{% macro default__alter_column_type(relation, column_name, new_column_type) -%}
  {% call statement('alter_column_type') %}
    alter table {{ relation.render() }} alter column {{ adapter.quote(column_name) }} type {{ new_column_type }}
  {% endcall %}
{%- endmacro %}

{% macro duckdb__alter_relation_add_remove_columns(relation, add_columns=none, remove_columns=none) -%}
  {% set table = 'alter table ' ~ relation.render() -%}
  {% for column in add_columns or [] -%}
    {% do adapter.execute(table ~ ' add column ' ~ adapter.quote(column.name) ~ ' ' ~ column.data_type) -%}
  {% endfor -%}
  {% for column in remove_columns or [] -%}
    {% do adapter.execute(table ~ ' drop column ' ~ adapter.quote(column.name)) -%}
  {% endfor -%}
{% endmacro %}

{% macro duckdb__create_table_as(temporary, relation, compiled_code, language='sql') %}
  {{ config.get('sql_header') or '' }}
  create {{ 'temporary' if temporary }} table
    {{ relation.include(database=not temporary, schema=not temporary).render() }} as (
    {{ compiled_code }}
  );
{% endmacro %}

{% macro default__get_create_table_as_sql(temporary, relation, sql) -%}
  {{ create_table_as(temporary, relation, sql) }}
{%- endmacro %}

{% macro duckdb__create_view_as(relation, sql) %}
  {{ config.get('sql_header') or '' }}
  create view {{ relation.render() }} as (
    {{ sql }}
  );
{% endmacro %}

{% macro default__get_create_view_as_sql(relation, sql) %}{{ create_view_as(relation, sql) }}{% endmacro %}

{% macro default__get_create_sql(relation, sql) -%}
  {{ get_create_view_as_sql(relation, sql) if relation.is_view else get_create_table_as_sql(false, relation, sql) }}
{%- endmacro %}

{% macro duckdb__alter_relation_comment(relation, relation_comment) %}
  comment on {{ 'view' if relation.is_view else 'table' }} {{ relation.render() }}
  is '{{ escape_single_quotes(relation_comment) }}';
{% endmacro %}

{% macro duckdb__alter_column_comment(relation, column_dict) %}
  {% set present = adapter.get_columns_in_relation(relation) | map(attribute='name') | map('lower') | list %}
  {% for name, column in column_dict.items() if name | lower in present %}
    comment on column {{ relation.render() }}.{{ adapter.quote(name) }}
    is '{{ escape_single_quotes(column.description) }}';
  {% endfor %}
{% endmacro %}

{% macro default__persist_docs(relation, model, for_relation=true, for_columns=true) -%}
  {% if for_relation and config.persist_relation_docs() and model.description -%}
    {% do adapter.execute(alter_relation_comment(load_relation(relation) or relation, model.description)) -%}
  {% endif -%}
  {% if for_columns and config.persist_column_docs() -%}
    {% do adapter.execute(alter_column_comment(relation, model.columns)) -%}
  {% endif -%}
{% endmacro %}

{% macro default__copy_grants() %}{% do return(true) %}{% endmacro %}

{% macro should_revoke(existing_relation, full_refresh_mode=true) %}
  {% do return(existing_relation is not none and (not full_refresh_mode or copy_grants())) %}
{% endmacro %}

{% macro duckdb__apply_grants(relation, grant_config, should_revoke=true) -%}
  {% do adapter.warn_once('Grants have no meaning on Iceberg tables, and are left out.') if grant_config %}
{%- endmacro %}

{% macro default__create_indexes(relation) -%}
  {% do adapter.warn_once('Indexes have no meaning on Iceberg tables, and are left out.') if config.get('indexes') %}
{%- endmacro %}

{# dbt-duckdb needs this call to see external models again in each run. Here they stay in the lake. #}
{% macro register_upstream_external_models() %}{% endmacro %}

{% macro location_exists(location) %}{% do return(adapter.location_exists(location)) %}{% endmacro %}
