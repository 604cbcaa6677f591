package dev.weir.jobs;

import dev.weir.base.Cancellation;
import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.QueryFacts;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.project.Project;
import dev.weir.project.context.NoWarehouse;
import dev.weir.project.jobs.Job;
import dev.weir.project.yaml.Yaml;
import dev.weir.run.Workspace;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A job's SQL condition for one firing. It is asked again only when its answer may have changed.
 */
final class Condition {
  private static final Duration USUAL_PAUSE = Duration.ofMinutes(1);
  private static final long PATIENCE_SECONDS = 60;

  private final Yaml written;
  private final Project project;
  private final Duration pause;
  private final Pace pace = new Pace();
  private Optional<String> answer = Optional.empty();
  private @Nullable QueryFacts facts;
  private String versions = "";
  private String stamp = "";
  private @Nullable WeirException failure;

  Condition(Job job, Project project) {
    this.written = job.when().condition().orElseThrow();
    this.project = project;
    this.pause = job.when().every().orElse(USUAL_PAUSE);
  }

  /** If it holds, a digest of the versions of what it read. */
  Optional<String> holds(Look look) {
    QueryFacts known = facts;
    boolean hasMoved = !look.stamp().equals(stamp);
    boolean isDue = pace.isDue(look.now());
    if (known == null
        ? hasMoved || isDue
        : (isDue && !known.repeatable())
            || (hasMoved && !look.versions(known.relations()).equals(versions))) {
      pace.rest(look.now(), pause);
      facts = null;
      failure = null;
      try {
        ask(look);
      } catch (WeirException refused) {
        failure = refused.problem().at(written.location()).toException(refused);
      }
    }
    stamp = look.stamp();
    if (facts == null || !facts.repeatable()) {
      look.wakeFor(pace);
    }
    if (failure != null) {
      throw failure;
    }
    return answer;
  }

  private void ask(Look look) {
    Cancellation cancellation = new Cancellation();
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    Problem slow =
        Problem.of(
            ErrorCode.LIMIT_EXCEEDED, "The condition took over %d seconds.", PATIENCE_SECONDS);
    CompletableFuture<?> alarm =
        done.completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS)
            .thenAccept(
                inTime -> {
                  if (!inTime) {
                    cancellation.requestFor(slow);
                  }
                });
    Workspace workspace =
        new Workspace(
            project.settings(),
            event -> {},
            cancellation,
            look.workspace().clock(),
            look.workspace().user());
    try (DuckDbStartup engine = workspace.startEngine();
        Session session = engine.bind(look.version()).session()) {
      String query =
          session.asQuery(
              project
                  .compiler()
                  .on(EngineKind.DUCKDB)
                  .inline(written.text(), new NoWarehouse())
                  .text());
      QueryFacts found = session.analyse(query);
      String value =
          "select coalesce(condition::boolean, false)::integer from %s as asked(condition) limit 1"
              .formatted(Sql.enclosed(query));
      boolean isTrue = session.list(value, row -> row.number(0)).contains(1L);
      versions = look.versions(found.relations());
      answer = isTrue ? Optional.of(versions) : Optional.empty();
      facts = found;
    } catch (WeirException refused) {
      throw cancellation.explain(refused.problem()).toException(refused);
    } finally {
      done.complete(true);
      alarm.join();
    }
  }
}
