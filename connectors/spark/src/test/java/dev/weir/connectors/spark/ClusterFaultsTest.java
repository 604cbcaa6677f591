package dev.weir.connectors.spark;

import static dev.weir.engine.Workbench.name;
import static dev.weir.engine.Workbench.problemOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.cli.Weir;
import dev.weir.engine.Workbench;
import dev.weir.load.Relay;
import dev.weir.write.WriteResult;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A run that is stopped, or that loses its connection or an executor, leaves nothing wrong. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class ClusterFaultsTest {
  @TempDir private Path folder;

  /**
   * A query of the ids 0 to 3, in four tasks that each leave a mark. The first try of the last two
   * does not end, and so takes both of the cluster's cores.
   */
  private String stalling() {
    return """
        select id from range(0, 4, 1, 4) where reflect('java.lang.Thread', 'sleep',
          if(reflect('org.apache.hadoop.fs.FileUtil', 'symLink', 'nowhere', concat('%s/mark-', id)) = '0'
            and id >= 2, 3600000L, 0L)) is not null"""
        .formatted(folder);
  }

  private void awaitStall(CompletableFuture<?> work) {
    while (!work.isDone()
        && !Stream.of("mark-2", "mark-3")
            .allMatch(mark -> Files.isSymbolicLink(folder.resolve(mark)))) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }
    assertThat(work).isNotDone();
  }

  @Test
  void cancellingEndsTheJobOnTheCluster() throws IOException {
    try (Workbench bench = new Workbench(folder.resolve("stopped"), TestCluster.SPARK)) {
      CompletableFuture<Problem> stopped =
          CompletableFuture.supplyAsync(() -> problemOf(() -> bench.replace("slow", stalling())));
      awaitStall(stopped);
      Files.writeString(folder.resolve("dbt_project.yml"), "name: demo");
      Files.writeString(
          folder.resolve("weir.yml"),
          "spark: {remote: '" + TestCluster.remote() + "', reconnect_seconds: 0}");
      assertThat(Weir.in(folder).run("debug").everything())
          .contains("Spark 4.1", "a worker with free cores");

      bench.cancellation().request();

      assertThat(stopped.join().code()).isEqualTo(ErrorCode.CANCELLED);
      assertThat(bench.stage().find(name("slow"))).isEmpty();
    }
    try (Workbench next = new Workbench(folder.resolve("next"), TestCluster.SPARK)) {
      assertThat(next.lines("select sum(id) from range(3)"))
          .as("needs a free core")
          .containsExactly("3");
    }
  }

  @Test
  void aLostExecutorDoublesNoRowAndLosesNoneQuietly() {
    try (Workbench bench = new Workbench(folder.resolve("project"), TestCluster.SPARK)) {
      bench.session().keep("drawn", "select rand() from range(4)");
      CompletableFuture<WriteResult> write =
          CompletableFuture.supplyAsync(() -> bench.replace("slow", stalling()));
      awaitStall(write);

      TestCluster.killExecutors();

      assertThat(write.join().inserted()).isEqualTo(4);
      assertThat(bench.lines("select id from slow order by id"))
          .containsExactly("0", "1", "2", "3");
      assertThat(problemOf(() -> bench.lines("select * from drawn")).message())
          .contains("lost an executor");
    }
  }

  /** The server gets the statement, and the connection breaks at whatever passes next. */
  private static void breakDuringWrite(Relay relay, Runnable note) {
    relay.at(
        "insert into",
        () -> {
          relay.at(
              "",
              () -> {
                note.run();
                return false;
              });
          return true;
        });
  }

  @Test
  void aBrokenConnectionIsTakenUpAgainOrPublishesNothing() throws IOException {
    Files.createDirectory(folder.resolve("models"));
    Files.writeString(folder.resolve("dbt_project.yml"), "name: demo");
    Files.writeString(
        folder.resolve("models/grows.sql"),
        "{{ config(materialized='incremental', engine='spark') }} select id from range(3)");
    Weir weir = Weir.in(folder);
    int port = URI.create(TestCluster.remote()).getPort();
    try (Relay relay = new Relay(port)) {
      String remote = TestCluster.remote().replace(":" + port, ":" + relay.port());
      String settings = "spark: {remote: '" + remote + "', reconnect_seconds: %d}";
      List<String> breaks = new CopyOnWriteArrayList<>();

      Files.writeString(folder.resolve("weir.yml"), settings.formatted(60));
      breakDuringWrite(relay, () -> breaks.add("mended"));
      Weir.Result mended = weir.run("run");
      Files.writeString(folder.resolve("weir.yml"), settings.formatted(0));
      breakDuringWrite(relay, () -> breaks.add("lost"));
      Weir.Result lost = weir.run("run");

      assertThat(breaks).containsExactly("mended", "lost");
      assertThat(mended.code()).as(mended.everything()).isZero();
      assertThat(lost.code()).isEqualTo(1);
      assertThat(lost.everything())
          .contains("Cannot reach Spark")
          .doesNotContain(TestCluster.TOKEN);
    }
    assertThat(weir.run("sql", "select count(*) from grows", "--format", "csv").output())
        .endsWith("\n3\n");
  }
}
