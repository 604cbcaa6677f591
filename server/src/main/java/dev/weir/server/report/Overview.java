package dev.weir.server.report;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.weir.base.Finding;
import dev.weir.base.Problem;
import dev.weir.lake.logs.RunProgress;
import dev.weir.server.catalog.Catalog;
import dev.weir.server.catalog.TableEntry;
import dev.weir.server.runs.RunSummary;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is fresh, stale, held and running.
 *
 * @param troubles newest first
 * @param tables by the key of each entry of the catalog
 * @param ages of the sources that have a freshness limit, by their keys
 */
public record Overview(
    @JsonIgnore Catalog catalog,
    List<Trouble> troubles,
    List<Going> running,
    Map<String, Health> tables,
    Map<String, Age> ages) {

  /**
   * A held or failed run that no later run and no rejection has settled.
   *
   * @param nodes the names of its nodes that still stand held or failed
   * @param findings those that hold them
   */
  public record Trouble(
      RunSummary run, List<String> nodes, List<Finding> findings, @Nullable Problem problem) {}

  /** A run that is under way. */
  public record Going(RunSummary run, RunProgress progress) {}

  /**
   * How old a source is.
   *
   * @param newest the time of its newest row; null if it has none, or could not be checked
   * @param limit the stricter of its two, in words
   */
  public record Age(@Nullable Instant newest, String limit, boolean isOver) {}

  /** A table that the catalog has gained since counts as unbuilt. */
  public Health of(TableEntry table) {
    return Objects.requireNonNullElse(tables.get(table.key()), Health.of(Health.State.UNBUILT));
  }

  public List<TableEntry> in(Health.State state) {
    return catalog.entries().stream().filter(table -> of(table).state() == state).toList();
  }
}
