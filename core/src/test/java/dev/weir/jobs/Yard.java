package dev.weir.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Event;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.cli.Scheduling;
import dev.weir.cli.Weir;
import dev.weir.lake.Lake;
import dev.weir.lake.jobs.Firing;
import dev.weir.project.jobs.Job;
import dev.weir.run.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A project with a clock that only the test moves, and schedulers that work on its thread. */
public final class Yard implements AutoCloseable, JobObserver {
  /** The query of a model that runs until it is stopped. */
  static final String ENDLESS = "select sum(hash(range)) as total from range(1000000000000)";

  private static final Duration PATIENCE = Duration.ofMinutes(2);

  final Weir weir;
  final List<String> heard = new CopyOnWriteArrayList<>();
  final List<Chore> chores = new ArrayList<>();
  private final Path folder;
  private final Hands clock = new Hands();
  private final List<JobScheduler> schedulers = new ArrayList<>();
  private @Nullable JobScheduler scheduler;
  private long writes;

  private static final class Hands extends Clock {
    private volatile Instant now = Instant.parse("2026-03-27T12:00:00Z");

    @Override
    public Instant instant() {
      return now;
    }

    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      throw new UnsupportedOperationException();
    }
  }

  /** It is noon in UTC on the Friday before Europe's clocks go forward. */
  public Yard(Path folder, Map<String, String> environment) {
    this.folder = folder;
    this.weir = new Weir(folder, environment, clock);
    file("dbt_project.yml", "name: demo\nmodels: {demo: {+materialized: table}}");
  }

  /** Each write has a time of its own, long enough ago for a load to take the file. */
  public Yard file(String name, String content) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, content + "\n");
      Files.setLastModifiedTime(
          file, FileTime.from(Instant.parse("2026-01-01T00:00:00Z").plusSeconds(writes++)));
      return this;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** A model that adds one row on each run, so that a run too many shows. */
  Yard diary(String name, String columns) {
    return file(
        "models/" + name + ".sql",
        "{{ config(materialized='incremental') }} select " + columns + ", random() < 2 as fresh");
  }

  /** Lets the scheduler do all that it has to, starting one if there is none. */
  void settle() {
    if (scheduler == null) {
      scheduler = another(Runnable::run);
    }
    settle(scheduler);
  }

  void settle(JobScheduler which) {
    for (int quiet = 0; quiet < 6; quiet++) {
      int before = heard.size();
      which.round();
      quiet = heard.size() == before ? quiet : 0;
    }
    assertThat(heard).noneMatch(line -> line.contains("in trouble") || line.contains("broke off"));
  }

  JobScheduler another(Executor executor) {
    JobScheduler made = new JobScheduler(setup(), executor);
    schedulers.add(made);
    return made;
  }

  /** A scheduler as a server has it, on threads of its own. */
  JobScheduler serve() {
    JobScheduler made = JobScheduler.start(setup());
    schedulers.add(made);
    return made;
  }

  void setClock(String time) {
    clock.now = Instant.parse(time);
  }

  void at(String time) {
    setClock(time);
    settle();
  }

  public void after(Duration time) {
    at(clock.now.plus(time).toString());
  }

  /** Long enough for sources and the project to be looked at again. */
  void shortlyAfter() {
    after(Duration.ofSeconds(21));
    after(Duration.ofSeconds(1));
  }

  void restart() {
    close();
    scheduler = null;
  }

  String run(String... arguments) {
    Weir.Result result = weir.run(arguments);
    assertThat(result.code()).as(result.everything()).isZero();
    return result.output();
  }

  public List<String> rows(String query) {
    return run("sql", query, "--format", "csv").lines().skip(1).toList();
  }

  /** The statuses of all runs, oldest first. */
  public List<String> runs() {
    List<String> statuses = new ArrayList<>();
    Json.tree(run("runs", "--limit", "1000", "--json"))
        .forEach(run -> statuses.add(0, run.get("status").asText()));
    return statuses;
  }

  String lastRun() {
    return Json.tree(run("runs", "last", "--json")).get("id").asText();
  }

  JsonNode job(String name) {
    return Json.tree(run("jobs", name, "--json")).get("job");
  }

  /** A job's state, and what it waits for. */
  String standing(String name) {
    JsonNode job = job(name);
    return job.get("state").asText() + ": " + job.get("waits_for").asText();
  }

  /** Waits for other threads or processes. */
  void until(BooleanSupplier condition) {
    long end = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - end).as("still waiting after %s", heard).isNegative();
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
  }

  @Override
  public void missedSla(Workspace workspace, Lake lake, List<Firing> firings) {
    heard.add("missed " + firings.get(0).job() + " x" + firings.size());
  }

  @Override
  public void ended(Job job, FiringResult result, Workspace workspace) {
    if (result.state() == Firing.State.FAILED && result.problem().isPresent()) {
      heard.add("gave up " + job.name());
    }
  }

  @Override
  public void projectBroken(Workspace workspace, Problem problem) {
    heard.add("broken " + problem.location());
  }

  @Override
  public void close() {
    schedulers.forEach(JobScheduler::close);
    schedulers.clear();
  }

  private JobScheduler.Setup setup() {
    return Scheduling.setup(
        weir,
        event -> {
          if (event instanceof Event.Note note) {
            heard.add(note.message());
          }
        },
        chores,
        this);
  }
}
