package dev.weir.project.parse;

import dev.weir.project.manifest.ResourceType;
import java.util.Set;

/** The keys that dbt, dbt-duckdb or Weir give a meaning, be it one that is refused. */
final class Keys {
  private static final String ANY_CONFIG =
      "enabled tags meta docs group database schema alias engine spark_settings ";
  private static final String TABLE_CONFIG =
      ANY_CONFIG
          + "materialized pre-hook post-hook persist_docs full_refresh grants quoting event_time"
          + " contract column_types retain ";

  private static final Set<String> MODEL =
      words(
          TABLE_CONFIG
              + "access sql_header unique_key incremental_strategy incremental_predicates"
              + " predicates on_schema_change on_configuration_change merge_update_columns"
              + " merge_exclude_columns batch_size begin lookback concurrent_batches freshness"
              + " packages indexes location format options delimiter partition_by partitioned_by"
              + " sort_by scd track deleted_when rules pii guards"
              + " merge_clauses merge_update_condition merge_insert_condition"
              + " merge_on_using_columns merge_update_set_expressions merge_returning_columns plugin"
              + " parquet_read_options csv_read_options json_read_options glue_register glue_database");
  private static final Set<String> SNAPSHOT =
      words(
          TABLE_CONFIG
              + "sql_header unique_key strategy updated_at check_cols target_schema target_database"
              + " hard_deletes invalidate_hard_deletes dbt_valid_to_current snapshot_meta_column_names"
              + " indexes partition_by sort_by");
  private static final Set<String> DECLARATION =
      words("enabled tags meta group export_as schema cache");

  /** Packages set these for other warehouses. They are no slips. */
  static final Set<String> OTHER_ADAPTERS =
      words(
          "sort sort_type dist bind backup transient secure cluster_by clustered_by buckets labels"
              + " partitions file_format table_type table_format location_root query_tag copy_grants"
              + " unlogged order_by properties ttl as_columnstore tblproperties");

  private static final Set<String> SEED = words(TABLE_CONFIG + "delimiter quote_columns fast");
  private static final Set<String> SOURCE =
      words(
          "enabled tags meta freshness loaded_at_field loaded_at_query event_time"
              + " external_location formatter plugin engine spark_settings");
  private static final Set<String> TEST =
      words(
          ANY_CONFIG
              + "materialized severity error_if warn_if where limit fail_calc store_failures"
              + " store_failures_as");

  /** At the top of a properties file. */
  static final Set<String> SECTIONS =
      words(
          "version anchors models seeds sources analyses macros data_tests snapshots unit_tests"
              + " exposures groups metrics semantic_models saved_queries functions");

  /** Of a model, a seed, a source, a table or a column in a properties file. */
  static final Set<String> PROPERTIES =
      words(
          "name description config columns tests data_tests meta tags docs group access"
              + " constraints versions latest_version deprecation_date time_spine data_type quote"
              + " quote_columns granularity tables database schema identifier loader"
              + " loaded_at_field loaded_at_query freshness quoting external overrides relation");

  private Keys() {}

  static Set<String> config(ResourceType type) {
    return switch (type) {
      case MODEL, ANALYSIS, OPERATION -> MODEL;
      case SEED -> SEED;
      case SOURCE -> SOURCE;
      case TEST -> TEST;
      case SNAPSHOT -> SNAPSHOT;
      case UNIT_TEST, EXPOSURE, GROUP, METRIC, SEMANTIC_MODEL, SAVED_QUERY -> DECLARATION;
    };
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
