package dev.weir.server.runs;

import dev.weir.base.Decision;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.cli.Hosting;
import dev.weir.cli.Launch;
import dev.weir.cli.view.Words;
import dev.weir.ops.Answers;
import dev.weir.server.access.Caller;
import dev.weir.server.state.Projects;
import dev.weir.server.state.SharedLake;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** What an operator does about a run. Each is the command of the same name, under their name. */
public final class Actions implements AutoCloseable {
  private final Hosting hosting;
  private final Projects projects;
  private final SharedLake lake;

  /** By the id of the run that each repeats. */
  private final Map<String, Launch> going = new HashMap<>();

  public Actions(Hosting hosting, Projects projects, SharedLake lake) {
    this.hosting = hosting;
    this.projects = projects;
    this.lake = lake;
  }

  /** Records the approval, and repeats the held run's command. */
  public Started approve(Caller caller, String run, Approval approval) {
    List<String> flags = new ArrayList<>();
    approval.findings().forEach(check -> flags.add("--finding=" + check));
    new TreeMap<>(approval.renames())
        .forEach((from, to) -> flags.add("--rename=" + from + "=" + to));
    if (approval.once()) {
      flags.add("--once");
    }
    if (approval.reason() != null && !approval.reason().isBlank()) {
      flags.add("--reason=" + approval.reason());
    }
    return repeat(caller, "approve", find(run), flags);
  }

  public List<Decision> reject(Caller caller, String run, Rejection rejection) {
    return Answers.reject(
            projects.workspace(caller),
            run,
            rejection.files(),
            Objects.requireNonNullElse(rejection.reason(), ""))
        .decisions();
  }

  public Started retry(Caller caller, String run) {
    RunRecord record = find(run);
    if (record.status() != RunStatus.HELD && record.status() != RunStatus.FAILED) {
      throw Problem.of(
              ErrorCode.LAKE_CONFLICT,
              "Run %s is %s, so there is nothing to retry.",
              record.id(),
              Words.of(record.status()))
          .toException();
    }
    return repeat(caller, "retry", record, List.of());
  }

  private RunRecord find(String run) {
    return lake.read(reading -> reading.lake().history().requireOwn(run));
  }

  private Started repeat(Caller caller, String verb, RunRecord run, List<String> flags) {
    List<String> words = new ArrayList<>(List.of(verb, run.id()));
    words.addAll(flags);
    return new Started(launch(caller, run.id(), words).awaitRun().orElse(null));
  }

  /** A second click, or a second person, must not start the same work twice. */
  private synchronized Launch launch(Caller caller, String run, List<String> words) {
    going.values().removeIf(Launch::hasEnded);
    if (going.containsKey(run)) {
      throw Problem.of(ErrorCode.LAKE_CONFLICT, "Run %s is being repeated already.", run)
          .withHint("Wait for that run to end.")
          .toException();
    }
    Launch launch = hosting.launch(words, caller.name());
    going.put(run, launch);
    return launch;
  }

  /** Stops the runs that were started here, and waits while they record that. */
  @Override
  public synchronized void close() {
    going.values().forEach(Launch::stop);
    going.values().forEach(Launch::awaitEnd);
  }
}
