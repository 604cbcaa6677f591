package dev.weir.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Cancellation;
import dev.weir.cli.Scheduling;
import dev.weir.lake.Lake;
import dev.weir.run.Workspace;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Cron times, windows and SLAs. */
class SchedulesTest extends YardTest {
  private static final String WINDOW =
      "'{{ var('window_start') }}' as starts, '{{ var('window_end') }}' as ends";

  @Test
  void cronFiresOnceAtItsLocalTimeAndMakesUpOnceForDowntime() {
    yard.diary("days", "'{{ var('run_time') }}' as at_time");
    yard.file(
        "weir.yml", "jobs: [{name: nightly, when: {cron: '30 2 * * *', zone: Europe/Berlin}}]");
    yard.settle();
    assertThat(yard.job("nightly").get("next").asText()).isEqualTo("2026-03-28T01:30:00Z");
    yard.at("2026-03-28T01:29:59Z");
    assertThat(yard.runs()).isEmpty();
    yard.at("2026-03-28T01:30:00Z");
    yard.restart();
    yard.at("2026-03-28T01:30:30Z");
    yard.at("2026-03-29T01:00:00Z");
    yard.restart();
    yard.at("2026-04-02T12:00:00Z");
    yard.at("2026-03-30T12:00:00Z");

    assertThat(yard.rows("select at_time from days order by 1"))
        .containsExactly(
            "2026-03-28 02:30:00+01:00", "2026-03-29 03:00:00+02:00", "2026-04-02 02:30:00+02:00");
  }

  @Test
  void withoutCatchingUpWhatWasMissedIsLeft() {
    yard.diary("days", "'{{ var('run_date') }}' as day").diary("hours", WINDOW);
    yard.file(
        "weir.yml",
        """
        jobs:
          - {name: nightly, select: days, when: {cron: '@daily', catch_up: false}}
          - {name: hourly, select: hours, when: {window: 1h, catch_up: false}}
        """);
    yard.settle();
    yard.at("2026-03-29T06:30:00Z");

    assertThat(yard.runs()).hasSize(1);
    assertThat(yard.rows("select starts from hours")).containsExactly("2026-03-29 05:00:00+00:00");
  }

  @Test
  void windowsCatchUpInOrderAcrossTheShortDayAndAChangeOfLength() {
    yard.diary("spans", WINDOW);
    String jobs =
        "jobs: [{name: daily, when: {window: %s, zone: Europe/Berlin, start: 2026-03-28, delay: 1h}}]";
    yard.file("weir.yml", jobs.formatted("1d"));
    yard.at("2026-03-28T23:59:00Z");
    assertThat(yard.runs()).isEmpty();
    yard.restart();
    yard.at("2026-03-30T23:00:00Z");
    yard.file("weir.yml", jobs.formatted("2d"));
    yard.at("2026-04-01T12:00:00Z");

    assertThat(yard.rows("select starts, ends from spans order by 1"))
        .containsExactly(
            "2026-03-28 00:00:00+01:00,2026-03-29 00:00:00+01:00",
            "2026-03-29 00:00:00+01:00,2026-03-30 00:00:00+02:00",
            "2026-03-30 00:00:00+02:00,2026-03-31 00:00:00+02:00",
            "2026-03-31 00:00:00+02:00,2026-04-01 00:00:00+02:00");
    assertThat(yard.run("jobs", "daily"))
        .contains("Published with no gap", "2026-03-28 to 2026-04-01");
  }

  @Test
  void aWindowWaitsForItsFilesAndForTheWindowsOfAnotherJob() {
    orders("landing/{{ var('window_start')[11:13] }}/*.csv");
    yard.file(
        "weir.yml",
        """
        jobs:
          - {name: hourly, select: 'source:raw.orders', when: {window: 1h, arrival: true}}
          - {name: sums, select: total, when: {window: 2h, after: hourly}}
        """);
    yard.file("landing/13/b.csv", "amount\n2");
    yard.settle();
    yard.at("2026-03-27T14:00:00Z");
    assertThat(yard.standing("hourly"))
        .isEqualTo("waiting: Nothing new has arrived for raw.orders.");
    assertThat(yard.standing("sums"))
        .isEqualTo("waiting: It waits for hourly to publish 2026-03-27T12:00Z/2026-03-27T14:00Z.");
    assertThat(yard.runs()).isEmpty();

    yard.file("landing/12/a.csv", "amount\n1");
    yard.shortlyAfter();
    assertThat(yard.runs()).hasSize(3);
    assertThat(yard.rows("from total")).containsExactly("3");
  }

  @Test
  void aHeldWindowKeepsBackAsManyAsTheConcurrencyAllows() {
    orders("landing/{{ var('window_start')[11:13] }}/*.csv");
    yard.file("weir.yml", "jobs: [{name: hourly, when: {window: 1h, concurrency: 2}}]");
    yard.file("landing/12/a.csv", "amount\n-1").file("landing/13/a.csv", "amount\n2");
    yard.file("landing/14/a.csv", "amount\n-4").file("landing/15/a.csv", "amount\n8");
    yard.settle();
    yard.at("2026-03-27T16:00:00Z");
    assertThat(yard.runs()).containsExactly("held", "published", "held");

    assertThat(yard.run("cancel", "last"))
        .contains("no longer waits", "weir jobs run hourly --for");
    yard.settle();
    yard.file("landing/12/a.csv", "amount\n1");
    yard.shortlyAfter();
    assertThat(yard.rows("from total")).containsExactly("11");
    assertThat(yard.run("jobs", "hourly")).contains("with 1 gap");
  }

  @Test
  void aFailedWindowIsTriedAgainWhenTheNextIsDue() {
    yard.diary(
        "hours",
        WINDOW
            + ", (select count(*) from read_csv('"
            + folder.resolve("extra.csv")
            + "')) as extra");
    yard.file("weir.yml", "jobs: [{name: hourly, when: {window: 1h}}]");
    yard.settle();
    yard.at("2026-03-27T13:00:00Z");
    yard.file("extra.csv", "a\n1");
    yard.at("2026-03-27T13:59:00Z");
    assertThat(yard.runs()).containsExactly("failed");
    yard.at("2026-03-27T14:00:00Z");

    assertThat(yard.runs()).containsExactly("failed", "published", "published");
  }

  @Test
  void theSchedulerPassesOverWhatACommandHasPublishedAndFillsABackfill() {
    yard.diary("hours", WINDOW);
    yard.file("weir.yml", "jobs: [{name: hourly, when: {window: 1h}}]");
    yard.settle();
    yard.setClock("2026-03-27T14:10:00Z");
    yard.run("build", "--job", "hourly");
    Workspace workspace =
        Scheduling.setup(yard.weir, event -> {}, List.of(), yard).workspace(new Cancellation());
    try (Lake lake = Lake.openForWriting(workspace.settings().lake())) {
      lake.leave();
      Jobs jobs = new Jobs(workspace, lake);
      assertThat(jobs.backfill("hourly", "2026-03-27 10:30", "2026-03-27 14:00").done())
          .isEqualTo(1);
      yard.settle();
      assertThat(jobs.backfills())
          .extracting(BackfillStatus::state)
          .containsExactly(BackfillStatus.State.DONE);
    }

    assertThat(yard.rows("select starts[12:13] from hours order by 1"))
        .containsExactly("10", "11", "12", "13");
  }

  @Test
  void aMissedSlaIsReportedOnceAndCounted() {
    orders("landing/*.csv");
    yard.file(
        "weir.yml", "jobs: [{name: hourly, sla: 10min, when: {cron: '@hourly', arrival: true}}]");
    yard.file("landing/a.csv", "amount\n1");
    yard.settle();
    yard.at("2026-03-27T13:05:00Z");
    yard.at("2026-03-27T14:10:00Z");
    assertThat(yard.heard).noneMatch(line -> line.startsWith("missed"));
    yard.at("2026-03-27T14:10:01Z");
    assertThat(yard.job("hourly").get("sla").get("overdue").asInt()).isEqualTo(1);
    yard.restart();
    yard.file("landing/b.csv", "amount\n2");
    yard.at("2026-03-27T15:01:00Z");

    assertThat(yard.heard)
        .filteredOn(line -> line.startsWith("missed"))
        .containsExactly("missed hourly x1");
    assertThat(yard.job("hourly").get("sla").toString())
        .contains("\"met\":2,\"missed\":1,\"overdue\":0");
    assertThat(yard.run("jobs")).contains("66%");
  }

  @Test
  void oneOfTwoSchedulersDoesTheChoresAndTheOtherTakesThemOver() {
    yard.chores.add(
        new Chore("Sweeping", Duration.ofHours(1), workspace -> yard.heard.add("swept")));
    JobScheduler first = yard.another(Runnable::run);
    yard.settle(first);
    yard.after(Duration.ofMinutes(59));
    assertThat(yard.heard).containsExactly("swept");
    first.close();
    yard.shortlyAfter();
    yard.after(Duration.ofHours(1));

    assertThat(yard.heard).containsExactly("swept", "swept", "swept");
  }
}
