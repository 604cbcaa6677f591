package dev.weir.jobs;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Slot;
import dev.weir.lake.Lake;
import dev.weir.lake.audit.AuditEntry;
import dev.weir.lake.jobs.Backfill;
import dev.weir.lake.jobs.Firing;
import dev.weir.lake.jobs.JobStore;
import dev.weir.lake.jobs.StoredJob;
import dev.weir.project.jobs.Job;
import dev.weir.project.jobs.JobFile;
import dev.weir.project.jobs.Windows;
import dev.weir.run.Runner;
import dev.weir.run.Workspace;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The jobs of a project as any process sees them, and what people ask of them. Requests go through
 * the catalog, so they reach a scheduler on any machine. They need a lake that is open for writing.
 */
public final class Jobs {
  /** The subject of the lock that one of the schedulers of a target always has. */
  static final String SERVED = "served";

  /** No job has this name. Its note is what a scheduler finds wrong with the project. */
  static final String PROJECT = "(project)";

  private final Workspace workspace;
  private final Lake lake;
  private final JobStore store;
  private final List<Job> jobs;

  public Jobs(Workspace workspace, Lake lake) {
    this.workspace = workspace;
    this.lake = lake;
    this.store = lake.jobs(Runner.owner(workspace.settings()));
    this.jobs = JobFile.read(workspace.settings());
  }

  /** Whether a scheduler is running for the target, anywhere. */
  public boolean isServed() {
    return store.isHeld(SERVED);
  }

  /** Why the running scheduler keeps to the last good version of the project, if it does. */
  public Optional<Problem> projectProblem() {
    return Optional.of(store.job(PROJECT).state().note())
        .filter(text -> !text.isEmpty() && isServed())
        .map(text -> Problem.of(ErrorCode.INVALID_CONFIG, "%s", text.replace("\n  ", "\n")));
  }

  /** In the order of weir.yml. */
  public List<JobStatus> list() {
    return jobs.stream().map(board()::status).toList();
  }

  public JobStatus status(String name) {
    return board().status(job(name));
  }

  /** A job's firings, the newest slot first. */
  public List<Firing> firings(String name, int limit) {
    return stored(name).firings().latest(limit);
  }

  /** The spans of time that a job's published windows cover, in order. */
  public List<Slot> windows(String name) {
    return stored(name).coverage().spans();
  }

  /** Newest first. */
  public List<BackfillStatus> backfills() {
    return store.backfills().list().stream().map(this::status).toList();
  }

  /** No further firing starts by itself. One that is running goes on. */
  public JobStatus pause(String name, String reason) {
    StoredJob stored = stored(name);
    String sentence = "Paused by " + workspace.user() + (reason.isBlank() ? "." : ": " + reason);
    store.write(
        () -> {
          stored.pause(sentence);
          audit(AuditEntry.Action.PAUSED, name);
        });
    return status(name);
  }

  public JobStatus resume(String name) {
    StoredJob stored = stored(name);
    store.write(
        () -> {
          if (stored.state().pause() != null) {
            stored.resume();
            audit(AuditEntry.Action.RESUMED, name);
          }
        });
    return status(name);
  }

  /**
   * The slot that a request to run a job is for: the one named, or else the firing that the job is
   * stuck at, or else its newest window or the present.
   */
  public Slot slot(String name, Optional<String> time) {
    Job job = job(name);
    StoredJob stored = stored(name);
    if (time.isPresent()) {
      return Slots.named(job, time.get(), now());
    }
    List<Slot> stuck =
        stored.firings().open().stream()
            .filter(firing -> firing.state() != Firing.State.RUNNING)
            .map(Firing::slot)
            .filter(slot -> slot.isWindow() == job.when().windows().isPresent())
            .toList();
    if (stuck.isEmpty()) {
      return Slots.present(job, stored, now());
    }
    return stuck.get(job.when().windows().isPresent() ? 0 : stuck.size() - 1);
  }

  /** Has a scheduler run a job's {@link #slot} now, though it be paused, held or waiting. */
  public Firing run(String name, Optional<String> time) {
    return run(name, time, ByHand.IfPublished.LEAVE);
  }

  public Firing run(String name, Optional<String> time, ByHand.IfPublished choice) {
    Job job = job(name);
    StoredJob stored = stored(name);
    return store.writeAndGet(
        () -> {
          Slot slot = slot(name, time);
          if (choice == ByHand.IfPublished.RUN_AGAIN) {
            stored.firings().forget(slot);
          }
          stored
              .firings()
              .add(slot, Firing.Cause.REQUEST, now(), slot.isWindow() ? null : job.deadline(now()));
          Firing firing = stored.firings().find(slot).orElseThrow();
          boolean isCovered = slot.isWindow() && stored.coverage().gaps(slot).isEmpty();
          if (stored.firings().isDone(firing) || (isCovered && firing.publishedBy() == null)) {
            throw Problem.of(
                    ErrorCode.INVALID_ARGUMENT,
                    "%s has been published for %s.",
                    name,
                    slot.text(job.zone()))
                .withHint("`weir jobs run " + name + " --again` runs it once more.")
                .toException();
          }
          if (firing.state() != Firing.State.RUNNING) {
            stored.turns().force(slot);
          }
          return stored.firings().find(slot).orElseThrow();
        });
  }

  /** Has a scheduler fill what is not yet published of a range. The same range again resumes it. */
  public BackfillStatus backfill(String name, String from, String to) {
    Pieces pieces =
        Pieces.plan(
            job(name), new Range(from, to, Optional.empty()), Backfill.Driver.SCHEDULER, workspace);
    StoredJob stored = stored(name);
    store.write(
        () -> {
          store.backfills().put(pieces.backfill());
          pieces
              .next(stored)
              .ifPresent(piece -> stored.firings().plan(piece, Firing.Cause.BACKFILL, now(), null));
        });
    return status(pieces.backfill());
  }

  /** Stops a run or a backfill wherever it is, or gives up the firing that a run left open. */
  public Cancelled cancel(String runOrBackfill) {
    return new Cancelling(workspace, lake).cancel(runOrBackfill);
  }

  private BackfillStatus status(Backfill backfill) {
    Optional<Windows> own =
        jobs.stream()
            .filter(job -> job.name().equals(backfill.job()))
            .findFirst()
            .flatMap(job -> job.when().windows());
    return new BackfillBoard(store).status(Pieces.of(backfill, own));
  }

  private void audit(AuditEntry.Action action, String job) {
    lake.audit()
        .append(
            new AuditEntry(
                now(), workspace.user(), action, lake.line().name(), null, "job " + job));
  }

  private JobBoard board() {
    return new JobBoard(store, now(), isServed());
  }

  private Job job(String name) {
    return JobFile.named(name, jobs);
  }

  private StoredJob stored(String name) {
    return store.job(job(name).name());
  }

  private Instant now() {
    return workspace.clock().instant();
  }
}
