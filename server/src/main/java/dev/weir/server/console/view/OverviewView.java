package dev.weir.server.console.view;

import dev.weir.server.catalog.TableEntry;
import dev.weir.server.report.Overview;
import dev.weir.server.runs.RunSummary;
import java.util.Comparator;
import java.util.List;

/**
 * The first page.
 *
 * @param runs the latest, newest first
 */
public record OverviewView(Overview overview, List<RunSummary> runs) {

  /** Where rows come in, with those that are not fresh first. */
  public List<TableEntry> sources() {
    return overview.catalog().entries().stream()
        .filter(table -> table.kind().equals("load") || table.kind().equals("source"))
        .sorted(Comparator.comparing(table -> overview.of(table).state()))
        .toList();
  }
}
