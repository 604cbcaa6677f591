package dev.weir.ops.lineage;

import dev.weir.base.Rows;
import dev.weir.model.lineage.TableLineage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that stand behind some rows of a table.
 *
 * @param stages that table first, and each stage before those that it reads
 */
public record TraceReport(
    String table, @Nullable String where, Accuracy accuracy, List<Stage> stages) {
  /** How the traced rows stand to those that count. */
  public enum Accuracy {
    EXACT,
    /** All that count are there, and perhaps others. */
    SUPERSET,
    /** Some that count have changed, or cannot be found. */
    INCOMPLETE
  }

  /**
   * @param steps its common table expressions, the last one first
   * @param aggregatedAway the keys of its inputs that its rows no longer tell apart
   * @param files those that its rows were loaded from
   * @param superset why more rows of its inputs may be traced than count
   * @param incomplete why some that count may be missing
   */
  public record Stage(
      String name,
      TableLineage.Kind kind,
      long rows,
      List<Step> steps,
      List<Key> aggregatedAway,
      List<File> files,
      List<String> superset,
      List<String> incomplete,
      Rows sample) {}

  /** A common table expression. */
  public record Step(String name, long rows) {}

  /**
   * @param values how many it has among the traced rows
   */
  public record Key(String table, String column, long values) {}

  /** A source file. */
  public record File(String name, long rows) {}
}
