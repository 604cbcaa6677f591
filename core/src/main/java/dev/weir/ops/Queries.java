package dev.weir.ops;

import dev.weir.base.Finding;
import dev.weir.base.RunRecord;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.run.Workspace;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A session that reads the lake as it is published, or as one run staged it. */
public final class Queries implements AutoCloseable {
  private static final String FAILURES = "failures";
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");

  private final Lake lake;
  private final DuckDbStartup engine;
  private final Session session;

  private Queries(Lake lake, DuckDbStartup engine, Session session) {
    this.lake = lake;
    this.engine = engine;
    this.session = session;
  }

  /**
   * @param run a run's id or {@code last}; null for what is published
   * @param statement what will be asked. With a run, it may name {@code failures.<check>} for the
   *     offending rows of one of the run's findings.
   */
  public static Queries open(Workspace workspace, @Nullable String run, String statement) {
    DuckDbStartup engine = workspace.startEngine();
    Lake lake = null;
    try {
      lake = Lake.openForReading(workspace.settings().lake());
      if (run == null) {
        return new Queries(lake, engine, engine.bind(lake.current()).session());
      }
      RunRecord record = lake.history().require(run);
      Session session = engine.bind(lake.staged(record.id())).session();
      defineFailures(record, statement.toLowerCase(Locale.ROOT), session);
      return new Queries(lake, engine, session);
    } catch (RuntimeException failure) {
      engine.close();
      if (lake != null) {
        lake.close();
      }
      throw failure;
    }
  }

  private static void defineFailures(RunRecord run, String statement, Session session) {
    for (Finding finding : run.findings()) {
      String query = finding.query();
      if (query != null
          && hasView(finding)
          && statement.contains(viewName(finding).toLowerCase(Locale.ROOT))) {
        session.execute("create schema if not exists " + FAILURES);
        session.execute(
            "create or replace view %s.%s as %s"
                .formatted(FAILURES, viewName(finding), Sql.enclosed(query)));
      }
    }
  }

  /** A short query that lists all the offending rows of a finding, when given its run. */
  public static Optional<String> listing(Finding finding) {
    return Optional.ofNullable(finding.query())
        .map(
            query ->
                hasView(finding) ? "select * from " + FAILURES + "." + viewName(finding) : query);
  }

  /** A test's query can fill pages. One about a delivery is short, and its check is no name. */
  private static boolean hasView(Finding finding) {
    return finding.delivery() == null;
  }

  private static String viewName(Finding finding) {
    String name = finding.check();
    return PLAIN_NAME.matcher(name).matches() ? name : Sql.identifier(name);
  }

  public Session session() {
    return session;
  }

  @Override
  public void close() {
    session.close();
    engine.close();
    lake.close();
  }
}
