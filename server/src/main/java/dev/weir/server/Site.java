package dev.weir.server;

import dev.weir.cli.Hosting;
import dev.weir.project.settings.Secrets;
import dev.weir.run.Workspace;
import dev.weir.server.privacy.Privacy;
import dev.weir.server.runs.Actions;
import dev.weir.server.runs.RunIndex;
import dev.weir.server.sql.Cubes;
import dev.weir.server.sql.WebSql;
import dev.weir.server.state.Projects;
import dev.weir.server.state.Sandboxes;
import dev.weir.server.state.SharedLake;
import dev.weir.server.state.SqlLimits;
import java.util.concurrent.CompletableFuture;

/** What pages and the API are made from. All of it is thread-safe. */
public record Site(
    Hosting hosting,
    Projects projects,
    SharedLake lake,
    Privacy privacy,
    RunIndex runs,
    WebSql sql,
    Actions actions)
    implements AutoCloseable {
  static Site open(Hosting hosting, Workspace workspace, SqlLimits limits) {
    Projects projects = new Projects(hosting);
    SharedLake lake = new SharedLake(() -> projects.current().settings().lake());
    Sandboxes sandboxes = new Sandboxes(() -> projects.current().settings(), limits);
    Privacy privacy = new Privacy(projects, lake, sandboxes, new Secrets(hosting.environment()));
    return new Site(
        hosting,
        projects,
        lake,
        privacy,
        new RunIndex(lake, privacy, hosting.clock()),
        new WebSql(hosting, lake, privacy, sandboxes),
        new Actions(hosting, projects, lake));
  }

  /** Reads the history, so that the first visitor does not wait for it. */
  void warmUp() {
    // A failure is met again by the first request, which has somebody to tell.
    CompletableFuture<?> ignored =
        CompletableFuture.runAsync(runs::all, work -> new Thread(work, "weir-warm-up").start());
  }

  public Cubes cubes() {
    return new Cubes(projects, sql);
  }

  @Override
  public void close() {
    sql.close();
    actions.close();
    lake.close();
  }
}
