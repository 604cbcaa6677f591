package dev.weir.server.sql;

import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.cli.Hosting;
import dev.weir.server.state.SqlLimits;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A process that answers one query at a time. DuckDB neither counts the memory that a function
 * takes nor stops inside one, so only a process that can be killed keeps a query within its limits,
 * and away from the jobs.
 */
final class QueryProcess {
  private static final long WATCH_MILLISECONDS = 25;

  /** For starting and for opening the lake, which a short time limit would never let finish. */
  private static final long START_SECONDS = 60;

  /** What Java and DuckDB take themselves, and DuckDB's usual overshoot. */
  private static final long OWN_BYTES = 500_000_000;

  /** Where the launcher says the native libraries and the class archive are, and the like. */
  private static final Pattern INHERITED =
      Pattern.compile(
          "(?s)-D(?!weir\\.terminal|com\\.sun\\.management).*|-XX:SharedArchiveFile=.*|--(add-opens|sun-misc).*");

  private final Process process;
  private final BufferedWriter orders;
  private final BufferedReader replies;
  private volatile @Nullable WeirException verdict;

  QueryProcess(Hosting hosting) {
    List<String> java =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(INHERITED.asMatchPredicate())
        .forEach(java::add);
    java.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xms32m",
            "-XX:-UsePerfData",
            "-Xlog:disable",
            "-XX:+DisplayVMOutputToStderr",
            "-cp",
            System.getProperty("java.class.path")));
    try {
      process = hosting.queryProcess(java).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    } catch (IOException failure) {
      throw Problem.of(
              ErrorCode.BUSY, "Cannot start a process for the query: %s", failure.getMessage())
          .toException(failure);
    }
    orders = process.outputWriter(StandardCharsets.UTF_8);
    replies = process.inputReader(StandardCharsets.UTF_8);
  }

  Order.Reply ask(Order order, ScheduledExecutorService timers) {
    SqlLimits limits = order.limits();
    Future<?> clock = timers.schedule(() -> kill(notStarted()), START_SECONDS, TimeUnit.SECONDS);
    Future<?> scales =
        timers.scheduleWithFixedDelay(
            () -> {
              if (residentBytes() > limits.memoryBytes() + OWN_BYTES) {
                kill(limits.outOfMemory());
              }
            },
            WATCH_MILLISECONDS,
            WATCH_MILLISECONDS,
            TimeUnit.MILLISECONDS);
    try {
      orders.write(Json.write(order) + "\n");
      orders.flush();
      String line = replies.readLine();
      if ("".equals(line)) {
        clock.cancel(false);
        clock =
            timers.schedule(
                () -> kill(limits.outOfTime()), limits.timeout().toMillis(), TimeUnit.MILLISECONDS);
        line = replies.readLine();
      }
      if (line == null || verdict != null) {
        throw ended();
      }
      return Json.read(line, Order.Reply.class);
    } catch (IOException | UncheckedIOException broken) {
      throw ended();
    } finally {
      clock.cancel(false);
      scales.cancel(false);
    }
  }

  private static WeirException notStarted() {
    return Problem.of(ErrorCode.BUSY, "The query could not begin within %d s.", START_SECONDS)
        .withHint("The machine may be overloaded, or the lake locked for upkeep. Try again.")
        .toException();
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** Whether it is worth keeping: alive, and not swollen by its last query. */
  boolean isFit() {
    return verdict == null && process.isAlive() && residentBytes() < OWN_BYTES;
  }

  private void kill(WeirException cause) {
    verdict = cause;
    process.destroyForcibly();
  }

  /** Returns once the process has gone, and with it its locks. */
  void end() {
    process.destroyForcibly().onExit().join();
  }

  private WeirException ended() {
    end();
    return Objects.requireNonNullElseGet(
        verdict,
        () ->
            Problem.of(
                    ErrorCode.CANCELLED,
                    "The query's process ended with code %d before it answered.",
                    process.exitValue())
                .withHint("The machine may be out of memory, or the server is stopping.")
                .toException());
  }

  /** Zero where the system has no /proc, and once the process has ended. */
  private long residentBytes() {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmRSS:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024)
          .sum();
    } catch (IOException unknown) {
      return 0;
    }
  }
}
