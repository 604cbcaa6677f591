{# What a model may ask about how it is being built. #}

{% macro should_full_refresh() %}
  {% do return(config.get('full_refresh', flags.FULL_REFRESH)) %}
{% endmacro %}

{% macro is_incremental() %}
  {% set may_add = config.get('materialized') == 'incremental' and not should_full_refresh() %}
  {% do return(may_add and adapter.has_table(this)) %}
{% endmacro %}
