package dev.weir.cli;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Slot;
import dev.weir.base.WeirException;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.view.JobsView;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Style;
import dev.weir.cli.view.Words;
import dev.weir.jobs.BackfillStatus;
import dev.weir.jobs.JobChecks;
import dev.weir.jobs.JobStatus;
import dev.weir.jobs.Jobs;
import dev.weir.jobs.LastGood;
import dev.weir.lake.Lake;
import dev.weir.lake.jobs.Firing;
import dev.weir.project.Project;
import dev.weir.project.jobs.Job;
import dev.weir.project.jobs.JobFile;
import dev.weir.project.settings.ProjectOptions;
import dev.weir.run.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code weir jobs}. It works from the last good version while an edit has broken the project. */
final class JobsCommand {
  private static final int USUAL_LIMIT = 10;
  private static final List<String> ACTIONS = List.of("pause", "resume", "run");

  private final Context context;
  private final Arguments arguments;
  private final Workspace workspace;
  private @Nullable Problem problem;

  /**
   * @param problem what is wrong with the project's files, if anything
   */
  private record Listing(
      boolean served,
      List<JobStatus> jobs,
      List<BackfillStatus> backfills,
      @Nullable Problem problem) {}

  private record Detail(JobStatus job, List<Slot> windows, List<Firing> firings) {}

  private JobsCommand(Context context) {
    this.context = context;
    this.arguments = context.arguments();
    this.workspace = workspace(context, broken -> problem = broken);
  }

  /** The workspace of the project's files, or else that of the copy which a server keeps. */
  private static Workspace workspace(Context context, Consumer<Problem> broken) {
    try {
      Workspace live = context.workspace();
      JobFile.read(live.settings());
      return live;
    } catch (WeirException failure) {
      ProjectOptions copy = new LastGood(context.options()).options().orElseThrow(() -> failure);
      broken.accept(failure.problem());
      return context.workspace(copy, event -> {});
    }
  }

  static ExitCode execute(Context context) {
    List<String> words = context.arguments().operands();
    String action = words.isEmpty() ? "list" : words.get(0);
    List<String> names = words.stream().skip(1).toList();
    JobsCommand command = new JobsCommand(context);
    if (ACTIONS.contains(action)) {
      return action.equals("run") ? command.run(names) : command.turn(action, names);
    }
    if (!names.isEmpty()) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'weir jobs' cannot '%s'.", action)
          .withHint("It can pause, resume and run.")
          .suggesting(action, ACTIONS)
          .toException();
    }
    command.refuse(Flag.ALL, Flag.REASON, Flag.FOR, Flag.AGAIN);
    try (Lake lake = Lake.openForReading(command.workspace.settings().lake())) {
      Jobs jobs = new Jobs(command.workspace, lake);
      if (action.equals("list")) {
        command.list(jobs);
      } else {
        command.show(jobs, action);
      }
    }
    return ExitCode.DONE;
  }

  private void list(Jobs jobs) {
    List<JobStatus> all = jobs.list();
    if (problem == null && !all.isEmpty()) {
      try {
        JobChecks.check(
            Project.parse(workspace.settings(), event -> {}), workspace.clock().instant());
      } catch (WeirException broken) {
        problem = broken.problem();
      }
    }
    problem = problem != null ? problem : jobs.projectProblem().orElse(null);
    Listing listing = new Listing(jobs.isServed(), all, jobs.backfills(), problem);
    if (context.wantsJson()) {
      context.output().printJson(listing);
      return;
    }
    context.output().print(JobsView.list(all, listing.backfills(), context.output().width()));
    if (!listing.served() && all.stream().anyMatch(job -> !job.trigger().equals("on demand"))) {
      context
          .output()
          .print(
              Line.of(
                  Style.WARNING,
                  "No `weir serve` is running for this target, so no job fires by itself."));
    }
    if (problem != null) {
      context
          .errors()
          .printError(
              listing.served()
                  ? problem.withDetails(
                      List.of("The server runs the last good version of the project."))
                  : problem);
    }
  }

  private void show(Jobs jobs, String name) {
    int limit = arguments.count(Flag.LIMIT).orElse(USUAL_LIMIT);
    Detail detail = new Detail(jobs.status(name), jobs.windows(name), jobs.firings(name, limit));
    if (context.wantsJson()) {
      context.output().printJson(detail);
    } else {
      context
          .output()
          .print(
              JobsView.detail(
                  detail.job(), detail.windows(), detail.firings(), context.output().width()));
    }
  }

  private ExitCode turn(String action, List<String> given) {
    refuse(Flag.FOR, Flag.AGAIN, Flag.LIMIT);
    if (action.equals("resume")) {
      refuse(Flag.REASON);
    }
    if (given.isEmpty() != arguments.has(Flag.ALL)) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT,
              "'weir jobs %s' needs the names of jobs, or else --all.",
              action)
          .withHint("`weir jobs` lists them.")
          .toException();
    }
    List<Job> known = JobFile.read(workspace.settings());
    List<Job> chosen =
        given.isEmpty() ? known : given.stream().map(name -> JobFile.named(name, known)).toList();
    List<JobStatus> changed;
    try (Lake lake = Lake.openForWriting(workspace.settings().lake())) {
      Jobs jobs = new Jobs(workspace, lake);
      String reason = arguments.value(Flag.REASON).orElse("");
      changed =
          chosen.stream()
              .map(
                  job ->
                      action.equals("pause")
                          ? jobs.pause(job.name(), reason)
                          : jobs.resume(job.name()))
              .toList();
    }
    context.tell(changed, changed.stream().map(job -> turned(action, job)).toList());
    return ExitCode.DONE;
  }

  private Line turned(String action, JobStatus job) {
    Line line =
        Line.of(Style.STRONG, action.equals("pause") ? "Paused" : "Resumed")
            .then(" " + job.name() + ".");
    Firing last = job.last();
    if (action.equals("pause") && job.state() == JobStatus.State.RUNNING && last != null) {
      return line.then(" Its run goes on. To stop it: ")
          .then(
              Style.COMMAND,
              Words.command(context.commandOnSameLake("cancel", String.valueOf(last.run()))));
    }
    return line;
  }

  /** A server runs it if there is one, and else this command does. */
  private ExitCode run(List<String> names) {
    refuse(Flag.ALL, Flag.REASON, Flag.LIMIT);
    if (names.size() != 1) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "'weir jobs run' needs the name of one job.")
          .withHint("`weir jobs` lists them.")
          .toException();
    }
    Job job = JobFile.named(names.get(0), JobFile.read(workspace.settings()));
    Slot slot;
    try (Lake lake = Lake.openForWriting(workspace.settings().lake())) {
      Jobs jobs = new Jobs(workspace, lake);
      if (jobs.isServed()) {
        queued(job, jobs.run(job.name(), arguments.value(Flag.FOR), JobBuilds.choice(context)));
        return ExitCode.DONE;
      }
      slot = jobs.slot(job.name(), arguments.value(Flag.FOR));
    }
    return JobBuilds.run(context, job, Optional.of(slot));
  }

  private void queued(Job job, Firing firing) {

    String what =
        firing.state() == Firing.State.RUNNING
            ? "The server is already running "
            : "The server now runs ";
    context.tell(
        firing,
        List.of(
            Line.of(
                    what
                        + job.name()
                        + " for "
                        + JobsView.slot(firing.slot(), job.zone())
                        + ". To see how it goes: ")
                .then(
                    Style.COMMAND, Words.command(context.commandOnSameLake("jobs", job.name())))));
  }

  private void refuse(Flag... flags) {
    for (Flag flag : flags) {
      if (arguments.has(flag)) {
        throw Problem.of(ErrorCode.INVALID_ARGUMENT, "%s has no meaning here.", flag.word())
            .withHint("'weir jobs --help' says what it is for.")
            .toException();
      }
    }
  }
}
