package dev.weir.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.base.Folders;
import dev.weir.cli.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * Makes each step of each scenario go wrong in turn, and checks the lake's promises afterwards.
 * {@link FaultsTest} starts it, in a JVM whose disk it can steer.
 */
final class FaultHarness {
  private static final List<Mishap> FAULTS =
      List.of(Mishap.ERROR, Mishap.FULL_DISK, Mishap.LOST_REPLY);

  /** A rival that needs a lock of the paused build cannot end first. It gets this long to try. */
  private static final int RIVAL_MILLISECONDS = 1500;

  private static final int KILLED = 128 + 9;

  private final Path work;
  private final Shop shop;
  private final FaultyDisk disk;
  private final Random random;
  private final List<String> launcher;
  private final List<Subject> subjects = new ArrayList<>();
  private final Map<String, Integer> tally = new TreeMap<>();
  private final Map<Rival, String> raced = new EnumMap<>(Rival.class);
  private int breaches;
  private int races;

  /** One step of one scenario. */
  private record Point(Subject subject, int step) {}

  private interface Trial {
    /** Says how it ended. */
    String run(Point point) throws IOException, InterruptedException;
  }

  private FaultHarness(Path work, long seed, List<String> launcher) throws IOException {
    this.work = work;
    this.shop = new Shop(work.resolve("shop"));
    this.disk = new FaultyDisk(Path.of(System.getenv(FaultyDisk.PLAN_VARIABLE)), shop.folder());
    this.random = new Random(seed);
    this.launcher = launcher;
  }

  /** Takes a folder, the seed, the numbers of faults, kills and races, and Weir's command. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    FaultHarness harness =
        new FaultHarness(
            Path.of(arguments[0]).toRealPath(),
            Long.parseLong(arguments[1]),
            List.of(arguments).subList(5, arguments.length));
    for (Scenario scenario : Scenario.values()) {
      Subject subject =
          Subject.measure(
              scenario, harness.shop, harness.disk, harness.work.resolve(scenario.name()));
      System.out.printf("%s has %d steps%n", scenario, subject.steps());
      harness.subjects.add(subject);
    }
    harness.repeat(harness.subjects, Integer.parseInt(arguments[2]), harness::fail);
    harness.repeat(harness.subjects, Integer.parseInt(arguments[3]), harness::kill);
    Subject build = harness.subjects.get(Scenario.LATER_BUILD.ordinal());
    harness.repeat(List.of(build), Integer.parseInt(arguments[4]), harness::race);
    harness.tally.forEach((ending, count) -> System.out.printf("%5d %s%n", count, ending));
    System.out.printf("%d breaches with seed %s%n", harness.breaches, arguments[1]);
    System.exit(harness.breaches == 0 ? 0 : 1);
  }

  /**
   * Every step comes up once before any comes up again. A trial whose step never came is not one.
   */
  private void repeat(List<Subject> among, int trials, Trial trial)
      throws IOException, InterruptedException {
    List<Point> due = new ArrayList<>();
    for (int done = 0; done < trials; ) {
      if (due.isEmpty()) {
        among.forEach(
            subject -> {
              for (int step = 1; step <= subject.steps(); step++) {
                due.add(new Point(subject, step));
              }
            });
        Collections.shuffle(due, random);
      }
      Point point = due.remove(due.size() - 1);
      shop.resetFrom(point.subject().start());
      try {
        String ending = trial.run(point);
        if (disk.hasStruck()) {
          tally.merge(ending, 1, Integer::sum);
          done++;
        }
      } catch (AssertionError | CompletionException breach) {
        System.out.printf(
            "BREACH in %s at step %d (%s): %s%n",
            point.subject().scenario(), point.step(), disk.victim(), breach.getMessage());
        breaches++;
        done++;
      }
    }
  }

  private String fail(Point point) {
    Mishap mishap = FAULTS.get(random.nextInt(FAULTS.size()));
    disk.arm(mishap, point.step());
    Weir.Result result = shop.run(point.subject().command());
    disk.disarm();
    try {
      return ending(mishap, point.subject().recover(shop, result));
    } catch (AssertionError breach) {
      throw new AssertionError("after " + mishap + ". " + breach.getMessage(), breach);
    }
  }

  private String kill(Point point) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(launcher);
    command.addAll(point.subject().command());
    disk.arm(Mishap.KILL, point.step());
    Process process =
        new ProcessBuilder(command)
            .directory(shop.folder().toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    int code = process.waitFor();
    disk.disarm();
    // A killed JVM leaves the native libraries that it has unpacked.
    Folders.delete(Files.createDirectories(work.resolve("unpacked")));
    Files.createDirectories(work.resolve("unpacked"));
    Subject.require(code == (disk.hasStruck() ? KILLED : 0), "It ended with " + code, output);
    return ending(Mishap.KILL, point.subject().recover(shop, new Weir.Result(code, output, "")));
  }

  private String race(Point point) throws IOException {
    Subject subject = point.subject();
    Rival rival = Rival.values()[races++ % Rival.values().length];
    if (!raced.containsKey(rival)) {
      rival.act(shop);
      shop.expect(0, "build");
      raced.put(rival, shop.rows());
      shop.resetFrom(subject.start());
    }
    disk.arm(Mishap.PAUSE, point.step());
    CompletableFuture<String> build =
        inThread(() -> shop.expect(0, subject.command().toArray(String[]::new)));
    while (!disk.hasStruck() && !build.isDone()) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
    }
    CompletableFuture<String> other =
        inThread(
            () -> {
              rival.act(shop);
              return "";
            });
    other
        .copy()
        .completeOnTimeout("", RIVAL_MILLISECONDS, TimeUnit.MILLISECONDS)
        .exceptionally(any -> "")
        .join();
    disk.disarm();
    CompletableFuture.allOf(build, other).join();
    if (rival == Rival.OUTSIDE_WRITER) {
      shop.expect(0, "build");
      String rows = shop.rows();
      Subject.require(rows.equals(raced.get(rival)), "One writer undid the other", rows);
    } else {
      subject.requireSettled(shop, subject.settled());
    }
    return "races with " + rival;
  }

  private static CompletableFuture<String> inThread(Supplier<String> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }

  private static String ending(Mishap mishap, boolean tookEffect) {
    return mishap + (tookEffect ? ", the new state" : ", the old state");
  }
}
