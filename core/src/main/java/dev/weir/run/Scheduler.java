package dev.weir.run;

import dev.weir.base.Event;
import dev.weir.base.NodeKind;
import dev.weir.base.NodeResult;
import dev.weir.base.NodeStatus;
import dev.weir.plan.RunRequest;
import dev.weir.plan.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Runs a plan's steps side by side, each once those before it have passed. Use it once. */
final class Scheduler {
  private static final int DEFAULT_THREADS = 4;

  private final RunContext run;
  private final Workspace workspace;
  private final RunRequest request;
  private final Event.Listener listener;
  private final Function<Step, StepOutcome> work;
  private final Map<String, StepOutcome> outcomes = new HashMap<>();
  private final Map<String, List<Step>> followers = new HashMap<>();
  private final Map<String, Integer> waiting = new HashMap<>();
  private final Deque<Step> ready = new ArrayDeque<>();

  /** For each step that did not pass, why the steps below it are skipped. */
  private final Map<String, String> obstacles = new HashMap<>();

  Scheduler(RunContext run, Event.Listener listener, Function<Step, StepOutcome> work) {
    this.run = run;
    this.workspace = run.workspace();
    this.request = run.request();
    this.listener = listener;
    this.work = work;
  }

  /** The outcome of every step, in the order given. No step is running by then. */
  List<StepOutcome> execute(List<Step> steps) {
    for (Step step : steps) {
      waiting.put(step.id(), step.after().size());
      step.after().forEach(id -> followers.computeIfAbsent(id, key -> new ArrayList<>()).add(step));
      if (step.after().isEmpty()) {
        ready.add(step);
      }
    }
    int threads =
        Objects.requireNonNullElse(
            request.threads(), workspace.settings().target().threads().orElse(DEFAULT_THREADS));
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      drain(new ExecutorCompletionService<>(pool), threads);
    } finally {
      pool.shutdown();
    }
    return outcomesOf(steps);
  }

  /** Reports every step as skipped. */
  List<StepOutcome> skip(List<Step> steps, String reason) {
    steps.forEach(step -> skip(step, reason));
    return outcomesOf(steps);
  }

  private void skip(Step step, String reason) {
    finish(new StepReport(step.id(), step.node().name(), step.kind(), run).skip(reason));
  }

  private List<StepOutcome> outcomesOf(List<Step> steps) {
    return steps.stream().map(step -> Objects.requireNonNull(outcomes.get(step.id()))).toList();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The pool hands each future back when it is done.
  private void drain(CompletionService<StepOutcome> pool, int threads) {
    int running = 0;
    while (running > 0 || !ready.isEmpty()) {
      if (running == threads || ready.isEmpty()) {
        finish(take(pool));
        running--;
        continue;
      }
      Step step = ready.remove();
      Optional<String> reason = reasonToSkip(step);
      if (reason.isPresent()) {
        skip(step, reason.get());
      } else {
        listener.on(new Event.NodeStarted(step.id(), step.node().name(), step.kind()));
        pool.submit(() -> work.apply(step));
        running++;
      }
    }
  }

  private Optional<String> reasonToSkip(Step step) {
    if (workspace.cancellation().isRequested()) {
      return Optional.of(StepRunner.STOPPED);
    }
    Optional<String> above =
        step.after().stream().map(obstacles::get).filter(Objects::nonNull).findFirst();
    if (above.isEmpty() && !obstacles.isEmpty() && request.has(RunRequest.Option.FAIL_FAST)) {
      return Optional.of("--fail-fast");
    }
    return above;
  }

  private void finish(StepOutcome outcome) {
    NodeResult result = outcome.result();
    outcomes.put(result.id(), outcome);
    if (!result.status().passed()) {
      obstacles.put(result.id(), obstacle(result));
    }
    listener.on(new Event.NodeFinished(result, outcome.findings()));
    for (Step follower : followers.getOrDefault(result.id(), List.of())) {
      if (waiting.merge(follower.id(), -1, Integer::sum) == 0) {
        ready.add(follower);
      }
    }
  }

  private static String obstacle(NodeResult result) {
    if (result.status() == NodeStatus.SKIPPED) {
      return Objects.requireNonNull(result.message());
    }
    boolean isHeld = result.status() == NodeStatus.HELD && result.kind() != NodeKind.TEST;
    return result.name() + (isHeld ? " is held" : " failed");
  }

  private StepOutcome take(CompletionService<StepOutcome> pool) {
    try {
      return pool.take().get();
    } catch (InterruptedException | ExecutionException failure) {
      // Steps report their own problems, so this is a bug. The others must not go on writing.
      workspace.cancellation().request();
      throw failure.getCause() instanceof RuntimeException bug
          ? bug
          : new IllegalStateException(failure);
    }
  }
}
