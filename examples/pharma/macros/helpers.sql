{# Whether a version of a slowly changing dimension holds on a day. #}
{% macro valid_on(version, day) -%}
    {{ day }} >= {{ version }}.valid_from and ({{ day }} < {{ version }}.valid_to or {{ version }}.valid_to is null)
{%- endmacro %}

{# The engines divide decimals to different scales, and doubles alike. #}
{% macro ratio(part, whole) -%}
    cast(round(cast({{ part }} as double) / nullif({{ whole }}, 0), 4) as decimal(12, 4))
{%- endmacro %}

{% test unique_together(model, columns) %}
    select {{ columns | join(', ') }} from {{ model }} group by all having count(*) > 1
{% endtest %}
