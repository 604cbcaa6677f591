package dev.weir.lake;

import static dev.weir.lake.Lakes.ORDERS;
import static dev.weir.lake.Lakes.PEOPLE;
import static dev.weir.lake.Lakes.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.cli.Programs;
import dev.weir.lake.locks.Hold;
import dev.weir.lake.locks.LakeLocks;
import dev.weir.lake.locks.NamedLocks;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;

@Timeout(120)
@OnEveryCatalog
class LocksTest {
  @Parameter TestCatalog kind;
  @TempDir Path project;

  /** A process that starts a run, takes one table, and waits to be killed. */
  static final class Holder {
    private Holder() {}

    public static void main(String[] arguments) throws IOException {
      Lake lake = Lakes.open(Path.of(arguments[0]));
      lake.history().start(Lakes.run("child", RunStatus.RUNNING));
      take(lake, "child", ORDERS);
      // Closing another handle in the same process must not free the first one's locks.
      try (Lake second = Lakes.open(Path.of(arguments[0]))) {
        take(second, "brief", PEOPLE).close();
        second.history().list(1);
      }
      System.out.println("ready");
      System.in.read();
    }
  }

  @BeforeEach
  void install() {
    kind.install(project);
  }

  @Test
  void aKilledProcessFreesItsLocksAndItsRunReadsAsFailed() throws IOException {
    List<String> command = Programs.java(Holder.class);
    command.add(project.toString());
    Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (BufferedReader output = child.inputReader()) {
      assertThat(output.lines().filter("ready"::equals).findFirst()).isPresent();
      try (Lake lake = Lakes.open(project)) {
        assertThat(lake.history().require("child").status()).isEqualTo(RunStatus.RUNNING);
        take(lake, "beside", PEOPLE).close();

        List<LockHolder> holders = new ArrayList<>();
        Consumer<LockHolder> kill =
            holder -> {
              holders.add(holder);
              child.destroyForcibly().onExit().join();
            };
        lake.lock("parent", "tester", Set.of(ORDERS, PEOPLE), new Cancellation(), kill).close();
        assertThat(holders)
            .containsExactly(new LockHolder("child", "tester", child.pid(), List.of(ORDERS), 0));

        RunRecord dead = lake.history().require("child");
        assertThat(dead.status()).isEqualTo(RunStatus.FAILED);
        assertThat(dead.problem().message()).contains("process ended");
        assertThat(lake.locks().notes()).isEmpty();
      }
    } finally {
      child.destroyForcibly();
    }
  }

  @Test
  void aRunInTheSameProcessWaitsAndHoldsNothingMeanwhile() {
    try (Lake first = Lakes.open(project);
        Lake second = Lakes.open(project)) {
      Locks held = take(first, "first", new RelationName("RAW", "People"));
      List<String> waitedFor = new ArrayList<>();
      Consumer<LockHolder> release =
          holder -> {
            waitedFor.add(holder.runId());
            take(first, "third", ORDERS).close();
            held.close();
          };
      second.lock("second", "tester", Set.of(ORDERS, PEOPLE), new Cancellation(), release).close();
      assertThat(waitedFor).containsExactly("first");
    }
  }

  @Test
  void aNamedLockHasOneHolderAndTakesAllOrNone() {
    LakeSettings settings = Lakes.settings(project);
    try (Lake lake = Lakes.open(project);
        NamedLocks same = lake.locks().open();
        NamedLocks other = LakeLocks.open(settings)) {
      Hold first = lake.locks().tryLock("job").orElseThrow();
      assertThat(same.tryLock(List.of("job"))).isFalse();
      assertThat(other.tryLock(List.of("free", "job"))).isFalse();
      assertThat(lake.locks().isHeld("free")).isFalse();

      first.close();
      assertThat(other.tryLock(List.of("free", "job"))).isTrue();
      other.unlock("free");
      assertThat(lake.locks().isHeld("free")).isFalse();
      assertThat(lake.locks().isHeld("job")).isTrue();
      assertThat(other.isIntact()).isTrue();
    }
  }

  @Test
  void waitingCanBeCancelled() {
    try (Lake lake = Lakes.open(project)) {
      Locks held = take(lake, "first", ORDERS);
      Cancellation stop = new Cancellation();
      assertProblem(
          ErrorCode.CANCELLED,
          "stopped",
          () -> lake.lock("second", "tester", Set.of(ORDERS), stop, holder -> stop.request()));
      held.close();
    }
  }

  private static Locks take(Lake lake, String run, RelationName name) {
    return lake.lock(
        run,
        "tester",
        Set.of(name),
        new Cancellation(),
        holder -> {
          throw new AssertionError("Had to wait for " + holder);
        });
  }
}
