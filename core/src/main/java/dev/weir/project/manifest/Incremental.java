package dev.weir.project.manifest;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * How an incremental model changes its table. Column names and predicates are as written.
 *
 * @param strategy with none set, delete+insert where there is a key, and otherwise append
 * @param uniqueKey columns or expressions; empty for none
 * @param microbatch present just when the strategy is {@code MICROBATCH}
 */
public record Incremental(
    Strategy strategy,
    List<String> uniqueKey,
    List<String> predicates,
    List<String> updateColumns,
    List<String> excludeColumns,
    OnSchemaChange onSchemaChange,
    Optional<Microbatch> microbatch) {
  /** dbt's {@code incremental_strategy}. */
  public enum Strategy {
    APPEND,
    MERGE,
    DELETE_INSERT,
    INSERT_OVERWRITE,
    MICROBATCH,
    /** The project's macro {@code get_incremental_<name>_sql} gives the statements. */
    CUSTOM
  }

  /** What happens when the query's columns are not those of the table. */
  public enum OnSchemaChange {
    IGNORE,
    FAIL,
    APPEND_NEW_COLUMNS,
    SYNC_ALL_COLUMNS
  }

  /** The span of time of one batch. */
  public enum BatchSize {
    HOUR,
    DAY,
    MONTH,
    YEAR;

    public ChronoUnit unit() {
      return ChronoUnit.valueOf(name() + "S");
    }
  }

  /**
   * How time is cut into batches.
   *
   * @param begin a time written without a zone is in UTC
   * @param lookback how many batches before the latest are built again
   */
  public record Microbatch(String eventTime, Instant begin, BatchSize batchSize, int lookback) {}
}
