package dev.weir.cli;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.cli.view.Sink;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A command that makes a run, on a thread of its own in this process. */
public final class Launch {
  private static final int PATIENCE_SECONDS = 20;

  private final Cancellation cancellation = new Cancellation();
  private final CompletableFuture<String> run = new CompletableFuture<>();
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private final CompletableFuture<ExitCode> exit;
  private volatile boolean finished;

  Launch(Context context, List<String> words, String user, Path sources) {
    Invocation outer = context.invocation();
    List<String> command = context.commandOnSameLake(words.toArray(String[]::new));
    command.addAll(List.of("--json", "--quiet"));
    Invocation invocation =
        new Invocation(
            command.subList(1, command.size()),
            outer.workingDirectory(),
            outer.environment(),
            InputStream.nullInputStream(),
            Sink.plain(output),
            Sink.plain(output),
            cancellation,
            outer.clock(),
            user,
            question -> false,
            this::hear,
            Optional.of(sources));
    exit =
        CompletableFuture.supplyAsync(
            () -> Cli.run(invocation), work -> new Thread(work, "weir-launch").start());
  }

  private void hear(Event event) {
    if (event instanceof Event.RunStarted started) {
      run.complete(started.run().id());
    }
    finished |= event instanceof Event.RunFinished;
  }

  /**
   * The run's id, once it has begun. It is empty if that takes long, as it does while another run
   * has the same tables. If the command ends without a run, its problem is thrown.
   */
  public Optional<String> awaitRun() {
    CompletableFuture.anyOf(run, exit)
        .completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS)
        .join();
    if (run.isDone() || !exit.isDone()) {
      return Optional.ofNullable(run.getNow(null));
    }
    String printed = output.toString(StandardCharsets.UTF_8);
    if (printed.startsWith("{\"id\"")) {
      // Another run has done the work, as when a job's firing was published meanwhile.
      return Optional.ofNullable(Json.tree(printed).get("id").textValue());
    }
    throw printed
        .lines()
        .filter(line -> line.startsWith("{\"problem\""))
        .map(line -> Json.MAPPER.convertValue(Json.tree(line).get("problem"), Problem.class))
        .findFirst()
        .orElseGet(() -> Problem.of(ErrorCode.INVALID_ARGUMENT, "%s", printed.strip()))
        .toException();
  }

  /** Whether the run is over, or the command has ended without one. */
  public boolean hasEnded() {
    return finished || exit.isDone();
  }

  public void stop() {
    cancellation.request();
  }

  public void awaitEnd() {
    exit.join();
  }
}
