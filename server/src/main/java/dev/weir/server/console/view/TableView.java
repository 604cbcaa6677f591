package dev.weir.server.console.view;

import dev.weir.server.catalog.Catalog;
import dev.weir.server.catalog.TableDetail;
import dev.weir.server.catalog.TableEntry;
import dev.weir.server.report.Health;
import dev.weir.server.runs.RunIndex;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What every page about one table has.
 *
 * @param health null on disk
 * @param latest each node's latest result by its id, of which only the status may be shown
 */
public record TableView(
    TableDetail detail,
    Catalog catalog,
    @Nullable Health health,
    Map<String, RunIndex.Standing> latest) {

  /** The pages about a table. */
  public enum Tab {
    ABOUT,
    LINEAGE,
    PROFILE,
    CONTRACT,
    VERSIONS,
    QUARANTINE,
    CODE
  }

  public TableEntry table() {
    return detail.table();
  }

  /** Those that have anything to say of such a table. */
  public List<Tab> tabs() {
    return Stream.of(Tab.values())
        .filter(
            tab ->
                switch (tab) {
                  case ABOUT, LINEAGE -> true;
                  case PROFILE, VERSIONS -> table().stored() != null;
                  case CONTRACT -> table().id() != null && table().id().startsWith("model.");
                  case QUARANTINE -> table().kind().equals("load") || table().quarantined() > 0;
                  case CODE -> detail.sql() != null || detail.builtSql() != null;
                })
        .toList();
  }

  public String address(Tab tab) {
    return tab == Tab.ABOUT
        ? Url.of("catalog", table().key()).text()
        : Url.of("catalog", table().key(), Show.word(tab)).text();
  }

  /** How a test last went; empty for a rule, and for a test that has not been run. */
  public String outcome(TableDetail.Check check) {
    RunIndex.Standing standing = check.id() == null ? null : latest.get(check.id());
    return standing == null ? "" : RunView.state(standing.result());
  }
}
