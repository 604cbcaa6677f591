package dev.weir.project.macro;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.util.Set;

/** The macros through which dbt writes tables and runs tests. Weir does that work without them. */
final class WritingMacros {
  private static final Set<String> NAMES =
      Set.of(
          ("create_table_as get_create_table_as_sql create_view_as get_create_view_as_sql"
                  + " create_csv_table reset_csv_table load_csv_rows get_test_sql get_unit_test_sql"
                  + " get_merge_sql get_delete_insert_merge_sql get_insert_overwrite_merge_sql"
                  + " get_incremental_append_sql get_incremental_delete_insert_sql"
                  + " get_incremental_merge_sql get_incremental_insert_overwrite_sql"
                  + " get_incremental_microbatch_sql get_incremental_default_sql"
                  + " get_merge_update_columns process_schema_changes check_for_schema_changes"
                  + " sync_column_schemas alter_column_type alter_relation_add_remove_columns"
                  + " snapshot_staging_table build_snapshot_table build_snapshot_staging_table"
                  + " snapshot_merge_sql snapshot_hash_arguments snapshot_timestamp_strategy"
                  + " snapshot_check_strategy snapshot_get_time post_snapshot create_schema"
                  + " drop_relation rename_relation run_hooks persist_docs alter_relation_comment"
                  + " alter_column_comment apply_grants create_indexes collect_freshness"
                  + " get_assert_columns_equivalent get_table_columns_and_constraints"
                  + " materialization_seed_default materialization_seed_duckdb"
                  + " materialization_snapshot_default materialization_snapshot_duckdb"
                  + " materialization_test_default materialization_test_duckdb"
                  + " materialization_unit_default materialization_unit_duckdb")
              .split(" ", -1));

  private WritingMacros() {}

  /** Whether a macro has such a name, bare or in the form for DuckDB or for any database. */
  static boolean isReplacedBy(Macro macro) {
    return NAMES.contains(Macro.plainName(macro.name()));
  }

  static Problem warning(Macro macro) {
    return Problem.of(
            ErrorCode.NOT_SUPPORTED,
            "The override '%s' does not change how Weir builds and tests nodes.",
            macro.name())
        .at(macro.location())
        .withHint("It applies only where your own macros and materializations call it.");
  }
}
