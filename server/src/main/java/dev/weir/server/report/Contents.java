package dev.weir.server.report;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.ops.diff.Diff;
import dev.weir.ops.diff.Difference;
import dev.weir.ops.profile.Profile;
import dev.weir.ops.profile.Profiler;
import dev.weir.server.access.Caller;
import dev.weir.server.catalog.TableEntry;
import dev.weir.server.privacy.Privacy;
import dev.weir.server.sql.SqlRequest;
import dev.weir.server.sql.WebSql;
import dev.weir.server.state.Memo;
import dev.weir.server.state.Projects;
import dev.weir.server.state.Reading;
import dev.weir.server.state.SharedLake;
import java.util.List;

/**
 * Profiles and diffs, which read rows. One of each is computed at a time, and the latest are kept.
 */
public final class Contents {
  /** A profile reads its rows several times, so a page takes no more than these. */
  public static final long MOST_PROFILED_ROWS = 2_000_000;

  private static final int KEPT = 32;
  private static final int EXAMPLES = 10;

  private final Projects projects;
  private final SharedLake lake;
  private final Privacy privacy;
  private final WebSql sql;
  private final Memo<List<Object>, Profile> profiles = new Memo<>(KEPT);
  private final Memo<List<Object>, Difference> differences = new Memo<>(KEPT);

  Contents(Projects projects, SharedLake lake, Privacy privacy, WebSql sql) {
    this.sql = sql;
    this.projects = projects;
    this.lake = lake;
    this.privacy = privacy;
  }

  public Profile profile(Caller caller, TableEntry table) {
    if (table.stored() == null) {
      throw Problem.of(ErrorCode.NODE_NOT_FOUND, "The lake does not have %s.", table.name())
          .withHint("Build it first.")
          .toException();
    }
    if (!table.stored().isTable() && !caller.isOperator()) {
      // The profiler may read files, so a view that the caller's own SQL could not read is refused.
      sql.query(caller, new SqlRequest("from " + table.relation().sql(), null, null, 1));
    }
    Reading.Stamp stamp = lake.read(Reading::stamp);
    // A view's rows change with its tables'.
    Object version = table.stored().isTable() ? table.stored() : stamp;
    String query = "from " + table.relation().sql() + " limit " + MOST_PROFILED_ROWS;
    Profile profile =
        profiles.get(
            List.of(table.relation(), version, stamp.erasures()),
            () ->
                privacy
                    .veil(caller)
                    .guarding(() -> Profiler.profile(projects.workspace(caller), query, null)));
    return privacy.veil(caller).profile(table.relation(), profile);
  }

  /**
   * @param states as {@code weir diff} takes them: one run for what it changed, or two to compare
   * @param tables none for all
   */
  public Difference diff(Caller caller, List<String> states, List<String> tables) {
    Diff.Request request = new Diff.Request(states, tables, List.of(), EXAMPLES);
    List<Object> key = lake.read(reading -> List.of(request, reading.stamp(), reading.runs()));
    return privacy
        .veil(caller)
        .diff(
            differences.get(
                key,
                () ->
                    privacy
                        .veil(caller)
                        .guarding(() -> Diff.of(projects.workspace(caller), request))));
  }
}
