package dev.weir.ops;

import dev.weir.base.EngineChoice;
import dev.weir.base.EngineKind;
import dev.weir.base.Event;
import dev.weir.base.Finding;
import dev.weir.base.RunRecord;
import dev.weir.base.Sql;
import dev.weir.engine.Engines;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.lake.Relations;
import dev.weir.run.Workspace;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A session that reads the lake as it is published, or as one run staged it. */
public final class Queries implements AutoCloseable {
  private static final String FAILURES = "failures";
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");

  private final Lake lake;
  private final DuckDbStartup engine;
  private final Relations relations;
  private final Engines engines;
  private final Session session;
  private final List<HeldLoad> held;

  private Queries(
      Lake lake, DuckDbStartup engine, Relations relations, EngineKind kind, List<HeldLoad> held) {
    this.held = held;
    this.lake = lake;
    this.engine = engine;
    this.relations = relations;
    this.engines = engine.bind(relations);
    this.session = engines.session(EngineChoice.of(kind));
  }

  /**
   * @param run a run's id or {@code last}; null for what is published
   * @param statement what will be asked. With a run, it may name {@code failures.<check>} for the
   *     offending rows of one of the run's findings.
   */
  public static Queries open(Workspace workspace, @Nullable String run, String statement) {
    return open(workspace, run, statement, EngineKind.DUCKDB);
  }

  /** The same on any engine. Only the embedded one has the {@code failures}. */
  public static Queries open(
      Workspace workspace, @Nullable String run, String statement, EngineKind kind) {
    DuckDbStartup engine = workspace.startEngine();
    Lake lake = null;
    try {
      lake = Lake.openForReading(workspace.settings().lake());
      if (run == null) {
        return new Queries(lake, engine, lake.current(), kind, List.of());
      }
      RunRecord record = lake.history().require(run);
      List<HeldLoad> held = HeldLoad.in(record);
      held.forEach(load -> workspace.listener().on(new Event.Note(load.notice())));
      Queries queries = new Queries(lake, engine, lake.staged(record.id()), kind, held);
      if (kind == EngineKind.DUCKDB) {
        queries.defineFailures(record, statement.toLowerCase(Locale.ROOT));
      }
      return queries;
    } catch (RuntimeException failure) {
      engine.close();
      if (lake != null) {
        lake.close();
      }
      throw failure;
    }
  }

  private void defineFailures(RunRecord run, String statement) {
    for (Finding finding : run.findings()) {
      String query = finding.query();
      String name = viewName(run, finding);
      if (query != null && statement.contains(name.toLowerCase(Locale.ROOT))) {
        session.execute("create schema if not exists " + FAILURES);
        session.execute(
            "create or replace view %s.%s as %s"
                .formatted(FAILURES, name, Sql.enclosed(embedded(query))));
      }
    }
  }

  private String embedded(String query) {
    if (!query.startsWith(Finding.SPARK_QUERY)) {
      return query;
    }
    try (Session spark = engines.session(EngineChoice.of(EngineKind.SPARK))) {
      return spark.handOver(query);
    }
  }

  /** A short query that lists all the offending rows of a finding that has a query of its own. */
  public static String listing(RunRecord run, Finding finding) {
    return "select * from " + FAILURES + "." + viewName(run, finding);
  }

  /** One check may find fault with several files or tables. Those findings are numbered. */
  private static String viewName(RunRecord run, Finding finding) {
    List<Finding> alike =
        run.findings().stream().filter(each -> each.check().equals(finding.check())).toList();
    String name = finding.check() + (alike.size() > 1 ? "_" + (alike.indexOf(finding) + 1) : "");
    return PLAIN_NAME.matcher(name).matches() ? name : Sql.identifier(name);
  }

  /** The loads whose new rows these relations lack. The listener has been told of them. */
  public List<HeldLoad> held() {
    return held;
  }

  public Relations relations() {
    return relations;
  }

  public Session session() {
    return session;
  }

  @Override
  public void close() {
    try (lake;
        engine) {
      session.close();
    }
  }
}
