# The objects of manifest.json, each with its keys and their defaults.
any_config: &any {enabled: true, alias: null, schema: null, database: null, tags: [], meta: {}, group: null}
analysis_config: &table
  <<: *any
  materialized: view
  incremental_strategy: null
  batch_size: null
  lookback: 1
  begin: null
  persist_docs: {}
  post-hook: []
  pre-hook: []
  quoting: {}
  column_types: {}
  full_refresh: null
  unique_key: null
  on_schema_change: ignore
  on_configuration_change: apply
  grants: {}
  packages: []
  docs: &docs {show: true, node_color: null}
  contract: {enforced: false, alias_types: true}
  event_time: null
  concurrent_batches: null
operation_config: *table
model_config: {<<: *table, access: protected, freshness: null}
seed_config: {<<: *table, materialized: seed, delimiter: ",", quote_columns: null}
snapshot_config:
  <<: *table
  strategy: null
  target_schema: null
  target_database: null
  updated_at: null
  check_cols: null
  snapshot_meta_column_names:
    {dbt_valid_to: null, dbt_valid_from: null, dbt_scd_id: null, dbt_updated_at: null, dbt_is_deleted: null}
  dbt_valid_to_current: null
test_config: {<<: *any, store_failures: null, store_failures_as: null, where: null, limit: null}
source_config:
  {enabled: true, event_time: null, freshness: null, loaded_at_field: null, loaded_at_query: null}
unit_test_config: {}
exposure_config: {}
group_config: {}
metric_config: {group: null}
semantic_model_config: {group: null}
saved_query_config: {group: null, export_as: null, schema: null, cache: {enabled: false}}

docs: *docs
quoting: {database: null, schema: null, identifier: null, column: null}
column: {quote: null, granularity: null}
column_constraint: &constraint
  {type: null, name: null, expression: null, warn_unenforced: true, warn_unsupported: true, to: null, to_columns: []}
model_constraint: {<<: *constraint, columns: []}
time_spine: {standard_granularity_column: null, custom_granularities: []}
external: {location: null, file_format: null, row_format: null, tbl_properties: null, partitions: null}
age: {count: null, period: null}
owner: {email: null, name: null}
exposure: {type: null, label: null, maturity: null, url: null}
macro_argument: {name: null, type: null, description: ""}
fixture: {rows: null, format: dict, fixture: null}
overrides: {macros: {}, vars: {}, env_vars: {}}
versions: {include: null, exclude: null}

semantic_model: {model: null, description: null, label: null, defaults: null, primary_entity: null}
entity: {name: null, type: null, description: null, label: null, role: null, expr: null, config: {meta: {}}}
measure:
  name: null
  agg: null
  description: null
  label: null
  create_metric: false
  expr: null
  agg_params: null
  non_additive_dimension: null
  agg_time_dimension: null
  config: {meta: {}}
dimension:
  name: null
  type: null
  description: null
  label: null
  is_partition: false
  type_params: null
  expr: null
  metadata: null
  config: {meta: {}}
dimension_parameters: {time_granularity: null, validity_params: null}
metric: {label: "", type: null, filter: null, time_granularity: null}
metric_parameters:
  measure: null
  input_measures: []
  numerator: null
  denominator: null
  expr: null
  window: null
  grain_to_date: null
  metrics: []
  conversion_type_params: null
  cumulative_type_params: null
  metric_aggregation_params: null
conversion:
  {base_measure: null, conversion_measure: null, entity: null, calculation: conversion_rate, window: null, constant_properties: null}
cumulative: {window: null, grain_to_date: null, period_agg: first, metric: null}
measure_input: {name: null, filter: null, alias: null, join_to_timespine: false, fill_nulls_with: null}
metric_input: {name: null, filter: null, alias: null, offset_window: null, offset_to_grain: null}
saved_query: {description: null, label: null}
query_parameters: {metrics: [], group_by: [], where: null, order_by: [], limit: null}
