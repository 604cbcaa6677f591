{# Where a node is built. A project overrides either a macro or the form that it dispatches to. #}

{% macro default__generate_database_name(custom_database_name=none, node=none) %}
  {% do return(custom_database_name or target.database) %}
{% endmacro %}

{% macro default__generate_schema_name(custom_schema_name=none, node=none) %}
  {% set suffix = '' if custom_schema_name is none else '_' ~ custom_schema_name | trim %}
  {% do return(target.schema ~ suffix) %}
{% endmacro %}

{# Custom schemas stand alone in production. Everywhere else, all goes to the target's schema. #}
{% macro generate_schema_name_for_env(custom_schema_name, node) %}
  {% set stands_alone = target.name == 'prod' and custom_schema_name is not none %}
  {% do return(custom_schema_name | trim if stands_alone else target.schema) %}
{% endmacro %}

{% macro default__generate_alias_name(custom_alias_name=none, node=none) %}
  {% if custom_alias_name %}
    {% do return(custom_alias_name | trim) %}
  {% endif %}
  {% set suffix = '_v' ~ node.version | replace('.', '_') if node.version or node.version == 0 else '' %}
  {% do return(node.name ~ suffix) %}
{% endmacro %}
