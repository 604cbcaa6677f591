package dev.weir.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Scheduling;
import dev.weir.cli.Weir;
import dev.weir.run.alert.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JobAlertsTest extends YardTest {
  private Receiver hook;
  private JobScheduler scheduler;

  @BeforeEach
  void listen() throws IOException {
    hook = new Receiver();
  }

  @AfterEach
  void stop() {
    scheduler.close();
    hook.close();
  }

  @Test
  void errorIsToldOnlyAfterTheLastRetryAndLatenessOnce() {
    yard.file("models/total.sql", "select missing");
    serve(
        "webhook",
        "jobs: [{name: hourly, when: {cron: '30 * * * *'}, retries: 1, retry_delay: 5min, sla: 10min}]");
    at("12:30:01");
    assertThat(yard.runs()).containsExactly("failed");
    assertThat(hook.events()).isEmpty();
    at("12:36:00");
    assertThat(hook.events()).containsExactly("failed");
    at("12:41:00");
    at("12:42:00");
    assertThat(hook.events()).containsExactly("missed_sla");

    yard.file("models/total.sql", "select 1 as amount");
    at("13:29:00");
    at("13:30:01");
    assertThat(hook.events()).containsExactly("recovered", "recovered");
  }

  @Test
  void errorIsToldThoughNewFiringsCutItsRetriesShort() {
    yard.file("models/total.sql", "select missing");
    serve(
        "webhook",
        "jobs: [{name: often, when: {cron: '* * * * *'}, retries: 1, retry_delay: 5min}]");
    List.of("12:01:01", "12:02:01", "12:02:30").forEach(this::at);
    assertThat(hook.events()).containsExactly("failed");
  }

  @Test
  void commandRetriesAndTellsOfItsExportsWithoutTheirValues() {
    yard.file(
        "loads/raw.yml",
        "loads: [{name: raw.people, from: {files: in/*.csv}, pii: {mail: {subject: customer}}}]");
    yard.file("in/1.csv", "mail\nann@example.com");
    String job =
        "jobs: [{name: out, retries: 1, retry_delay: 0s, exports: [{from: 'select %s from raw.people', to: out.csv}]}]";
    serve("webhook", job.formatted("mail::integer"));
    assertThat(yard.weir.run("build", "--job", "out").everything()).contains("Attempt 2 of 2");
    assertThat(hook.taken())
        .singleElement()
        .asString()
        .contains("Failed: the exports of job out")
        .doesNotContain("ann@");
    assertThat(yard.weir.run("build", "--job", "out").code()).isOne();
    assertThat(hook.events()).isEmpty();
    serve("webhook", job.formatted("mail"));
    yard.run("build", "--job", "out");
    assertThat(hook.events()).containsExactly("recovered");
  }

  @Test
  void commandTellsOfAnErrorOnceAndARetryIsOneAttempt() {
    yard.file("models/total.sql", "select missing");
    serve("webhook", "jobs: [{name: all, retries: 1, retry_delay: 0s}]");
    yard.weir.run("build", "--job", "all");
    yard.weir.run("retry");
    assertThat(yard.runs()).containsExactly("failed", "failed", "failed");
    yard.file("models/total.sql", "select {{ ref('nothing') }}");
    yard.weir.run("build", "--job", "all", "--for", "2026-03-01/2026-03-02");
    assertThat(hook.taken())
        .map(body -> body.path("title").asText())
        .containsExactly("Failed: total in job all", "Failed: job all could not start");
  }

  @Test
  void commandRetriesAfterATimeOutAndTellsOfIt() {
    yard.file("models/total.sql", Yard.ENDLESS);
    serve("webhook", "jobs: [{name: slow, timeout: 1s, retries: 1, retry_delay: 0s}]");
    Weir.Result result =
        new Weir(folder, Map.of(), Clock.systemUTC()).run("build", "--job", "slow");
    assertThat(result.everything()).contains("Attempt 2 of 2");
    assertThat(hook.taken()).singleElement().asString().contains("timed out");
  }

  @Test
  void lakeThatStaysAwayIsToldOfAndSoIsItsReturn() throws IOException {
    serve("webhook", "");
    Files.move(folder.resolve("lake"), folder.resolve("away"));
    yard.file("lake", "no folder");
    List.of("12:00:10", "12:00:40").forEach(this::at);
    assertThat(hook.events()).isEmpty();
    List.of("12:01:20", "12:02:30").forEach(this::at);
    assertThat(hook.events()).containsExactly("failed");
    Files.delete(folder.resolve("lake"));
    Files.move(folder.resolve("away"), folder.resolve("lake"));
    at("12:03:00");
    assertThat(hook.events()).containsExactly("recovered");
  }

  @Test
  void heldWindowThatIsGivenUpIsNotRepeated() {
    yard.file("tests/never.sql", "select 1 as one");
    serve("webhook", "jobs: [{name: daily, when: {window: 1d, start: 2026-03-26}}]");
    at("12:01:00");
    assertThat(hook.events()).containsExactly("held");
    yard.run("cancel", "last");
    at("17:00:00");
    assertThat(hook.events()).isEmpty();
  }

  @Test
  void brokenEditIsToldOfEvenIfWarningsAreErrorsAndSoIsItsMending() {
    yard.file("models/total.sql", "select 1 as amount");
    serve("webhook", "", "--warn-error");
    yard.file("models/total.sql", "select {{ ref('nothing') }}");
    List.of("12:01:00", "12:02:00", "12:03:00").forEach(this::at);
    assertThat(hook.taken())
        .singleElement()
        .asString()
        .contains("models/total.sql", "last good version");
    yard.file("models/total.sql", "select 2 as amount");
    List.of("12:04:00", "12:05:00").forEach(this::at);
    assertThat(hook.events()).containsExactly("recovered");
  }

  @Test
  void sourceGoesStaleWhileNothingRuns() {
    orders("in/*.csv");
    yard.file("in/1.csv", "amount\n1");
    yard.file(
        "models/sources.yml",
        "sources: [{name: raw, tables: [{name: orders, freshness: {error_after: {count: 1, period: hour}}}]}]");
    yard.run("build");
    serve("webhook", "");
    at("12:59:00");
    assertThat(hook.events()).isEmpty();
    at("13:05:00");
    assertThat(hook.events()).containsExactly("stale");
  }

  @Test
  void heartbeatComesEveryMinute() {
    serve("heartbeat", "");
    List.of("12:00:30", "12:01:00", "12:01:30", "12:02:00").forEach(this::at);
    assertThat(hook.events()).containsExactly("heartbeat", "heartbeat", "heartbeat");
  }

  private void serve(String kind, String jobs, String... flags) {
    yard.file("weir.yml", "channels: {oncall: {" + kind + ": '" + hook.url() + "'}}\n" + jobs);
    if (scheduler != null) {
      scheduler.close();
    }
    scheduler = new JobScheduler(Scheduling.served(yard.weir, flags), Runnable::run);
    yard.settle(scheduler);
  }

  private void at(String time) {
    yard.setClock("2026-03-27T" + time + "Z");
    yard.settle(scheduler);
  }
}
