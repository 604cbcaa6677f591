{# What custom materializations are made of. Weir's own writes use none of this. #}

{% macro run_hooks(hooks, inside_transaction=true) -%}
  {% for hook in hooks if hook.get('transaction', true) == inside_transaction -%}
    {% set text = render(hook.sql) | trim -%}
    {% do adapter.execute(text) if text -%}
  {% endfor -%}
{% endmacro %}

{% macro make_hook_config(sql, inside_transaction) -%}
  {{ tojson({'sql': sql, 'transaction': inside_transaction}) }}
{%- endmacro %}

{% macro before_begin(sql) %}{{ make_hook_config(sql, false) }}{% endmacro %}
{% macro in_transaction(sql) %}{{ make_hook_config(sql, true) }}{% endmacro %}
{% macro after_commit(sql) %}{{ make_hook_config(sql, false) }}{% endmacro %}

{% macro get_quoted_csv(column_names) %}
  {% set quoted = [] %}
  {% for name in column_names %}{% do quoted.append(adapter.quote(name)) %}{% endfor %}
  {% do return(quoted | join(', ')) %}
{% endmacro %}

{# The columns of the first list that the second lacks. #}
{% macro diff_columns(source_columns, target_columns) %}
  {% set present = target_columns | map(attribute='name') | map('lower') | list %}
  {% set missing = [] %}
  {% for column in source_columns if column.name | lower not in present %}
    {% do missing.append(column) %}
  {% endfor %}
  {% do return(missing) %}
{% endmacro %}

{% macro diff_column_data_types(source_columns, target_columns) %}
  {% set changes = [] %}
  {% for new in source_columns %}
    {% for old in target_columns if old.name | lower == new.name | lower and old.data_type != new.data_type %}
      {% do changes.append({'column_name': old.name, 'new_type': new.data_type}) %}
    {% endfor %}
  {% endfor %}
  {% do return(changes) %}
{% endmacro %}

{% macro incremental_validate_on_schema_change(on_schema_change, default='ignore') %}
  {% set known = ['ignore', 'fail', 'append_new_columns', 'sync_all_columns'] %}
  {% do return(on_schema_change if on_schema_change in known else default) %}
{% endmacro %}

{% macro default__check_for_schema_changes(source_relation, target_relation) %}
  {% set new = adapter.get_columns_in_relation(source_relation) %}
  {% set old = adapter.get_columns_in_relation(target_relation) %}
  {% set added, removed, retyped = diff_columns(new, old), diff_columns(old, new), diff_column_data_types(new, old) %}
  {% do return({
    'schema_changed': (added + removed + retyped) != [],
    'source_not_in_target': added,
    'target_not_in_source': removed,
    'new_target_types': retyped,
    'source_columns': new,
    'target_columns': old}) %}
{% endmacro %}

{% macro default__sync_column_schemas(on_schema_change, target_relation, schema_changes_dict) %}
  {% set fully = on_schema_change == 'sync_all_columns' %}
  {% set removed = schema_changes_dict.target_not_in_source if fully else [] %}
  {% do alter_relation_add_remove_columns(target_relation, schema_changes_dict.source_not_in_target, removed) %}
  {% for change in schema_changes_dict.new_target_types if fully %}
    {% do alter_column_type(target_relation, change.column_name, change.new_type) %}
  {% endfor %}
{% endmacro %}

{% macro default__process_schema_changes(on_schema_change, source_relation, target_relation) %}
  {% if on_schema_change == 'ignore' %}{% do return({}) %}{% endif %}
  {% set changes = check_for_schema_changes(source_relation, target_relation) %}
  {% if changes.schema_changed and on_schema_change == 'fail' %}
    {% do exceptions.raise_compiler_error(
      "The columns of %s have changed, and on_schema_change is 'fail'. New: %s. Gone: %s. Of another type: %s." % (
        target_relation,
        get_list_of_column_names(changes.source_not_in_target),
        get_list_of_column_names(changes.target_not_in_source),
        changes.new_target_types | map(attribute='column_name') | list)) %}
  {% elif changes.schema_changed %}
    {% do sync_column_schemas(on_schema_change, target_relation, changes) %}
  {% endif %}
  {% do return(changes.source_columns) %}
{% endmacro %}

{% macro default__get_merge_update_columns(merge_update_columns, merge_exclude_columns, dest_columns) %}
  {% if merge_update_columns and merge_exclude_columns %}
    {% do exceptions.raise_compiler_error('Set merge_update_columns or merge_exclude_columns, not both.') %}
  {% endif %}
  {% set excluded = (merge_exclude_columns or []) | map('lower') | list %}
  {% set others = [] %}
  {% for column in dest_columns if column.name | lower not in excluded %}
    {% do others.append(column.quoted) %}
  {% endfor %}
  {% do return(merge_update_columns or others) %}
{% endmacro %}

{# The condition under which a new row meets a stored one. Keys match null to null. #}
{% macro _rows_meet(unique_key, predicates) %}
  {% set terms = [] %}
  {% for key in ([unique_key] if unique_key is string else unique_key) %}
    {% do terms.append('DBT_INTERNAL_SOURCE.%s is not distinct from DBT_INTERNAL_DEST.%s' % (key, key)) %}
  {% endfor %}
  {% do terms.extend([predicates] if predicates is string else predicates or []) %}
  {% do return('(' ~ terms | join(') and (') ~ ')') %}
{% endmacro %}

{% macro get_insert_into_sql(target_relation, temp_relation, dest_columns) %}
  {% set names = get_quoted_csv(get_list_of_column_names(dest_columns)) %}
  insert into {{ target_relation }} ({{ names }}) select {{ names }} from {{ temp_relation }}
{% endmacro %}

{% macro duckdb__get_merge_sql(target, source, unique_key, dest_columns, incremental_predicates=none) %}
  {% if not unique_key %}{% do return(get_insert_into_sql(target, source, dest_columns)) %}{% endif %}
  {% set updated = get_merge_update_columns(
    config.get('merge_update_columns'), config.get('merge_exclude_columns'), dest_columns) %}
  {% set quoted = dest_columns | map(attribute='quoted') | list %}
  merge into {{ target }} as DBT_INTERNAL_DEST using {{ source }} as DBT_INTERNAL_SOURCE
  on {{ _rows_meet(unique_key, incremental_predicates) }}
  when matched then update set
    {% for name in updated %}{{ name }} = DBT_INTERNAL_SOURCE.{{ name }}{{ ', ' if not loop.last }}{% endfor %}
  when not matched then insert ({{ quoted | join(', ') }})
    values (DBT_INTERNAL_SOURCE.{{ quoted | join(', DBT_INTERNAL_SOURCE.') }})
{% endmacro %}

{% macro duckdb__get_delete_insert_merge_sql(target, source, unique_key, dest_columns, incremental_predicates=none) %}
  {% if unique_key %}
    delete from {{ target }} as DBT_INTERNAL_DEST where exists (
      select 1 from {{ source }} as DBT_INTERNAL_SOURCE where {{ _rows_meet(unique_key, none) }})
    {% if incremental_predicates %}and {{ _rows_meet([], incremental_predicates) }}{% endif %};
  {% endif %}
  {{ get_insert_into_sql(target, source, dest_columns) }}
{% endmacro %}

{% macro default__get_insert_overwrite_merge_sql(target, source, dest_columns, predicates, include_sql_header=false) %}
  {{ (config.get('sql_header') or '') if include_sql_header }}
  delete from {{ target }} as DBT_INTERNAL_DEST {{ 'where ' ~ _rows_meet([], predicates) if predicates }};
  {{ get_insert_into_sql(target, source, dest_columns) }}
{% endmacro %}

{% macro default__get_incremental_append_sql(arg_dict) -%}
  {{ get_insert_into_sql(arg_dict.target_relation, arg_dict.temp_relation, arg_dict.dest_columns) }}
{%- endmacro %}

{% macro default__get_incremental_delete_insert_sql(arg_dict) -%}
  {{ get_delete_insert_merge_sql(arg_dict.target_relation, arg_dict.temp_relation,
    arg_dict.unique_key, arg_dict.dest_columns, arg_dict.incremental_predicates) }}
{%- endmacro %}

{% macro duckdb__get_incremental_merge_sql(arg_dict) -%}
  {{ get_merge_sql(arg_dict.target_relation, arg_dict.temp_relation,
    arg_dict.unique_key, arg_dict.dest_columns, arg_dict.incremental_predicates) }}
{%- endmacro %}

{% macro default__get_incremental_insert_overwrite_sql(arg_dict) -%}
  {{ get_insert_overwrite_merge_sql(arg_dict.target_relation, arg_dict.temp_relation,
    arg_dict.dest_columns, arg_dict.incremental_predicates) }}
{%- endmacro %}

{% macro duckdb__get_incremental_default_sql(arg_dict) -%}
  {{ get_incremental_delete_insert_sql(arg_dict) }}
{%- endmacro %}

{% macro default__snapshot_hash_arguments(args) -%}
  md5({% for value in args %}coalesce(cast({{ value }} as varchar), ''){{ " || '|' || " if not loop.last }}{% endfor %})
{%- endmacro %}

{# dbt's own materializations, for custom ones that wrap them. #}

{% macro _between_hooks(type) %}
  {% do run_hooks(pre_hooks, false) %}
  {% do run_hooks(pre_hooks, true) %}
  {% set relation = this.incorporate(type=type) %}
  {% do caller(relation) %}
  {% do run_hooks(post_hooks, true) %}
  {% do apply_grants(relation, config.get('grants')) %}
  {% do persist_docs(relation, model) %}
  {% do run_hooks(post_hooks, false) %}
{% endmacro %}

{# The query may read the relation that it replaces, so that is dropped last. #}
{% macro _replace_relation(relation) %}
  {% set fresh = make_intermediate_relation(relation) %}
  {% call statement('main') %}{{ get_create_sql(fresh, sql) }}{% endcall %}
  {% do drop_relation_if_exists(load_relation(relation)) %}
  {% do adapter.rename_relation(fresh, relation) %}
{% endmacro %}

{% macro _add_to_relation(relation) %}
  {% set new_rows = make_temp_relation(relation) %}
  {% do adapter.execute(create_table_as(true, new_rows, sql)) %}
  {% set on_change = incremental_validate_on_schema_change(config.get('on_schema_change')) %}
  {% set columns = process_schema_changes(on_change, new_rows, relation) %}
  {% set strategy = adapter.get_incremental_strategy_macro(context, config.get('incremental_strategy')) %}
  {% call statement('main') %}
    {{ strategy({
      'target_relation': relation,
      'temp_relation': new_rows,
      'unique_key': config.get('unique_key'),
      'dest_columns': columns or adapter.get_columns_in_relation(relation),
      'incremental_predicates': config.get('predicates') or config.get('incremental_predicates')}) }}
  {% endcall %}
  {% do adapter.drop_relation(new_rows) %}
{% endmacro %}

{% materialization table, adapter='duckdb' %}
  {% call(relation) _between_hooks('table') %}{% do _replace_relation(relation) %}{% endcall %}
  {% do return({'relations': [load_relation(this)]}) %}
{% endmaterialization %}

{% materialization view, adapter='duckdb' %}
  {% call(relation) _between_hooks('view') %}{% do _replace_relation(relation) %}{% endcall %}
  {% do return({'relations': [load_relation(this)]}) %}
{% endmaterialization %}

{% materialization incremental, adapter='duckdb' %}
  {% call(relation) _between_hooks('table') %}
    {% set existing = load_relation(relation) %}
    {% set adds = existing is not none and existing.is_table and not should_full_refresh() %}
    {% do _add_to_relation(relation) if adds else _replace_relation(relation) %}
  {% endcall %}
  {% do return({'relations': [load_relation(this)]}) %}
{% endmaterialization %}

{% materialization table, default %}{% do return(dbt.materialization_table_duckdb()) %}{% endmaterialization %}
{% materialization view, default %}{% do return(dbt.materialization_view_duckdb()) %}{% endmaterialization %}
{% materialization incremental, default %}{% do return(dbt.materialization_incremental_duckdb()) %}{% endmaterialization %}
