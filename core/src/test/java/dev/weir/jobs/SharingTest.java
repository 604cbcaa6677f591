package dev.weir.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Programs;
import dev.weir.cli.Scheduling;
import dev.weir.cli.Weir;
import dev.weir.lake.TestCatalog;
import dev.weir.servers.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Several servers on one catalog in PostgreSQL. */
class SharingTest extends YardTest {
  private static final String HOURLY = "{name: hourly, select: hours, when: {window: 1h}}";

  private final String name = "servers_" + UUID.randomUUID().toString().substring(0, 8);

  /** A server in a process of its own, which lives until its input ends. */
  static final class Doomed {
    private Doomed() {}

    public static void main(String[] arguments) throws IOException {
      Clock clock = Clock.fixed(Instant.parse("2026-03-27T13:00:00Z"), ZoneOffset.UTC);
      Weir weir = new Weir(Path.of(arguments[0]), Map.of("STALL", "yes"), clock);
      JobScheduler.start(Scheduling.setup(weir, event -> {}, List.of(), new JobObserver() {}));
      System.in.readAllBytes();
    }
  }

  private void share(String jobs) {
    String catalog = TestCatalog.POSTGRESQL.create() + "&ApplicationName=" + name;
    yard.file("weir.yml", "lake: {catalog: '%s'}\njobs: [%s]".formatted(catalog, jobs));
    yard.diary("hours", "'{{ var('window_start')[11:13] }}' as hour");
  }

  @Test
  void windowsArePublishedAndRolledBackOnARestCatalog() {
    yard.diary("hours", "'{{ var('window_start')[11:13] }}' as hour");
    yard.file(
        "weir.yml",
        "lake: {catalog: '%s'}\njobs: [%s]".formatted(TestCatalog.REST.create(), HOURLY));
    yard.settle();
    yard.at("2026-03-27T14:00:00Z");
    yard.run("rollback", "last");
    yard.run("jobs", "resume", "hourly");
    yard.settle();
    assertThat(yard.rows("select hour from hours order by 1")).containsExactly("12", "13");
  }

  @Test
  void twoServersPublishEachWindowOnce() {
    share(HOURLY.replace("1h", "1h, concurrency: 3, start: 2026-03-27T04:00"));
    yard.serve();
    yard.serve();
    yard.until(
        () -> yard.heard.stream().filter(line -> line.endsWith("is published.")).count() >= 8);

    assertThat(yard.rows("select hour from hours order by 1"))
        .containsExactly("04", "05", "06", "07", "08", "09", "10", "11");
    assertThat(yard.runs()).hasSize(8).containsOnly("published");
  }

  @Test
  void aServerTakesWhatAnotherIsTooBusyFor() {
    share(HOURLY.replace("1h", "1h, concurrency: 5, start: 2026-03-27T06:00"));
    Deque<Runnable> stalled = new ArrayDeque<>();
    yard.settle(yard.another(stallingRuns(stalled)));
    assertThat(stalled).hasSize(4);
    yard.settle();
    assertThat(yard.rows("select hour from hours order by 1")).containsExactly("10", "11");

    stalled.forEach(Runnable::run);
    assertThat(yard.rows("select count(*), count(distinct hour) from hours"))
        .containsExactly("6,6");
  }

  @Test
  void aServerTakesOverFromOneThatIsKilled() throws Exception {
    share(HOURLY);
    yard.diary(
        "hours",
        "{% if env_var('STALL', '') %} (" + Yard.ENDLESS + ") {% else %} 1 {% endif %} as total");
    yard.settle();
    yard.restart();
    List<String> command = Programs.java(Doomed.class);
    command.add(folder.toString());
    Process doomed =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try {
      yard.until(() -> yard.weir.run("runs", "last", "--logs").output().contains("Now at hours"));
      yard.at("2026-03-27T13:00:05Z");
      assertThat(yard.runs()).containsExactly("running");
    } finally {
      doomed.destroyForcibly().waitFor();
    }
    yard.until(
        () -> {
          yard.after(Duration.ofSeconds(1));
          return yard.runs().size() > 1;
        });

    assertThat(yard.runs()).containsExactly("failed", "published");
    assertThat(yard.rows("select total from hours")).containsExactly("1");
  }

  @Test
  void aServerThatWasTakenForDeadPublishesNothing() throws SQLException {
    share(HOURLY.replace("1h", "1h, start: 2026-03-27T11:00"));
    Deque<Runnable> stalled = new ArrayDeque<>();
    JobScheduler cutOff = yard.another(stallingRuns(stalled));
    yard.settle(cutOff);
    Server.sharedPostgres()
        .first()
        .run(
            "select pg_terminate_backend(pid, 60000) from pg_stat_activity where application_name = '"
                + name
                + "'");
    yard.settle();
    stalled.remove().run();

    assertThat(yard.runs()).containsExactly("published", "failed");
    assertThat(yard.run("runs", "last")).contains("is no longer this run's");
    assertThat(yard.standing("hourly")).startsWith("idle");

    yard.setClock("2026-03-27T13:00:00Z");
    yard.settle(cutOff);
    stalled.remove().run();
    assertThat(yard.rows("select hour from hours order by 1")).containsExactly("11", "12");
  }

  @Test
  void aRollbackKeepsARunThatIsUnderWayFromRedoingIt() {
    share(HOURLY.replace("1h", "1h, start: 2026-03-27T10:00"));
    Deque<Runnable> stalled = new ArrayDeque<>();
    JobScheduler server = yard.another(stallingRuns(stalled));
    yard.settle(server);
    stalled.remove().run();
    yard.settle(server);
    yard.run("rollback", "last");
    stalled.remove().run();
    yard.settle(server);

    assertThat(stalled).isEmpty();
    assertThat(yard.runs()).containsExactly("published", "published", "failed");
    assertThat(yard.standing("hourly")).startsWith("paused: Paused by tester's rollback");
  }

  /**
   * Looks are made at once. What a look hands over in its turn is a run, and is kept for the test.
   */
  private static Executor stallingRuns(Deque<Runnable> stalled) {
    AtomicBoolean isLooking = new AtomicBoolean();
    return work -> {
      if (isLooking.getAndSet(true)) {
        stalled.add(work);
      } else {
        work.run();
        isLooking.set(false);
      }
    };
  }
}
