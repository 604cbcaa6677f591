package dev.weir.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Residue;
import dev.weir.cli.Weir;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/**
 * Runs that are under way: following them, and stopping them by request, by time and with a server.
 */
class LiveRunsTest extends YardTest {
  private void endlessJob(String settings) {
    yard.file(
        "models/first.sql",
        "{{ log('the word is open-sesame', info=true) if execute }} select 1 as one");
    yard.file("models/slow.sql", Yard.ENDLESS + " where exists (from {{ ref('first') }})");
    yard.file("weir.yml", "jobs: [{name: slow, " + settings + "}]");
  }

  private void awaitTheSlowModel() {
    yard.until(() -> yard.weir.run("runs", "last", "--logs").output().contains("Now at slow"));
  }

  @Test
  void anotherCommandFollowsARunAndCancelsIt() {
    endlessJob("retries: 1");
    CompletableFuture<Weir.Result> build =
        CompletableFuture.supplyAsync(
            () -> yard.weir.run("build"), work -> new Thread(work).start());
    awaitTheSlowModel();
    CompletableFuture<String> follower =
        CompletableFuture.supplyAsync(
            () -> yard.run("runs", "last", "--logs", "--follow"), work -> new Thread(work).start());
    assertThat(yard.run("runs", "last", "--logs")).contains("first built in", "1 of 2 steps done");

    assertThat(yard.run("cancel", "last")).contains("It published nothing");
    assertThat(build.join().code()).isEqualTo(130);
    assertThat(follower.join())
        .containsOnlyOnce("first built in")
        .contains("the word is *****", "tester cancelled the run", "Ended failed.");
    assertThat(Residue.in(folder.resolve("lake")).having("open-sesame")).isEmpty();
  }

  @Test
  void aTimeOutIsRetriedAndACancelledRunIsNot() {
    endlessJob("timeout: 1h, retries: 5, retry_delay: 0s");
    yard.serve();
    yard.run("jobs", "run", "slow");
    awaitTheSlowModel();
    String first = yard.lastRun();
    yard.setClock("2026-03-27T13:00:00Z");
    yard.until(() -> yard.runs().equals(List.of("failed", "running")));
    assertThat(yard.run("runs", first)).contains("timed out after 1 hour");

    yard.run("cancel", "last");
    yard.until(() -> yard.standing("slow").startsWith("idle"));
    assertThat(yard.runs()).containsExactly("failed", "failed");
  }

  @Test
  void aStoppedServerLeavesItsFiringToTheNext() {
    endlessJob("retries: 0");
    JobScheduler server = yard.serve();
    yard.run("jobs", "run", "slow");
    awaitTheSlowModel();
    server.close();
    assertThat(yard.standing("slow")).startsWith("waiting");

    yard.file("models/slow.sql", "select 1 as total");
    yard.settle();
    assertThat(yard.runs()).containsExactly("failed", "published");
  }
}
