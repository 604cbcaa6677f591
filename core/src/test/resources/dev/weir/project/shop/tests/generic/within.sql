{% test within(model, column_name, bounds, strict=false) %}
{{ config(severity='warn') }}
select * from {{ model }} where {{ column_name }} not between {{ bounds.low }} and {{ bounds.high }}
{% endtest %}
