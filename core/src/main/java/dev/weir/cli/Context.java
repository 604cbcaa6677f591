package dev.weir.cli;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Finding;
import dev.weir.base.Problem;
import dev.weir.base.RunRecord;
import dev.weir.base.WeirException;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.cli.arguments.Request;
import dev.weir.cli.arguments.RequestParser;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Progress;
import dev.weir.cli.view.RunReport;
import dev.weir.cli.view.Screen;
import dev.weir.cli.view.Sink;
import dev.weir.jobs.LastGood;
import dev.weir.lake.refs.Standpoint;
import dev.weir.ops.Queries;
import dev.weir.project.Project;
import dev.weir.project.settings.ProjectOptions;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.settings.Secrets;
import dev.weir.run.Artifacts;
import dev.weir.run.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** One command as it is being carried out: its arguments, its screens and its project. */
record Context(Invocation invocation, Arguments arguments) {
  /** The same command line's surroundings, for other arguments. */
  Context with(Arguments other) {
    return new Context(invocation, other);
  }

  Screen output() {
    return screen(invocation.output());
  }

  Screen errors() {
    return screen(invocation.errors());
  }

  /** Whether it is a recorded run's command, which another command repeats. */
  boolean isRepeat() {
    return RequestParser.parse(invocation.arguments(), invocation.environment())
            instanceof Request.Work typed
        && typed.arguments().verb() != arguments.verb();
  }

  boolean wantsJson() {
    return arguments.has(Flag.JSON);
  }

  /** A path that the user typed. */
  Path path(String written) {
    return invocation.workingDirectory().resolve(written).normalize();
  }

  /** The folder that was named or, as in dbt, the nearest project at or above this one. */
  Path projectDirectory() {
    return arguments.value(Flag.PROJECT_DIR).map(this::path).orElseGet(this::enclosingProject);
  }

  /**
   * Reads the project's settings. Notes and warnings go to standard error, unless a warning is to
   * be an error.
   */
  Workspace workspace() {
    return workspace(notes());
  }

  /** The same from the copy that a server keeps, if an edit has broken the settings. */
  Workspace workspaceOrLastGood() {
    try {
      return workspace();
    } catch (WeirException broken) {
      return workspace(new LastGood(options()).options().orElseThrow(() -> broken), notes());
    }
  }

  Workspace workspace(Event.Listener listener) {
    return workspace(options(), listener);
  }

  Workspace workspace(ProjectOptions options, Event.Listener listener) {
    ProjectSettings settings = ProjectSettings.read(options);
    return new Workspace(
        settings,
        WarningRules.of(arguments, settings::projectFlag)
            .before(
                event -> {
                  listener.on(event);
                  invocation.observer().on(event);
                }),
        invocation.cancellation(),
        invocation.clock(),
        invocation.user());
  }

  /** Hears notes and warnings where the project's settings are not read. */
  Event.Listener remarks() {
    return WarningRules.of(arguments, name -> Optional.empty()).before(notes());
  }

  /** Shows notes and warnings, and makes no error of one. */
  Progress notes() {
    return arguments.has(Flag.QUIET) ? Progress.silent() : Progress.remarks(errors());
  }

  ProjectOptions options() {
    return new ProjectOptions(
        projectDirectory(),
        invocation.sources().orElseGet(this::projectDirectory),
        arguments.value(Flag.PROFILES_DIR).map(this::path).orElse(null),
        arguments.value(Flag.PROFILE).orElse(null),
        arguments.value(Flag.TARGET).orElse(null),
        arguments.value(Flag.TARGET_PATH).map(Path::of).orElse(null),
        arguments.value(Flag.VARS).orElse(null),
        invocation.environment(),
        TemplateFlags.which(arguments),
        arguments.has(Flag.FULL_REFRESH),
        UUID.randomUUID().toString(),
        invocation.clock().instant(),
        TemplateFlags.of(arguments, projectDirectory()),
        standpoint());
  }

  private Standpoint standpoint() {
    if (arguments.has(Flag.AT) && arguments.has(Flag.RUN)) {
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "--at and --run each name a state of the lake.")
          .withHint("Give --at for what was published, or --run for what a run staged.")
          .toException();
    }
    return new Standpoint(
        arguments.value(Flag.BRANCH).orElse(Standpoint.MAIN.branch()),
        arguments.value(Flag.AT).orElse(null));
  }

  /** Prints lines that only say that all went well, unless the command is to be quiet. */
  void tell(List<Line> lines) {
    if (!arguments.has(Flag.QUIET)) {
      output().print(lines);
    }
  }

  /** Prints a command's result as JSON, or else {@link #tell tells} of it. */
  void tell(Object result, List<Line> lines) {
    if (wantsJson()) {
      output().printJson(result);
    } else {
      tell(lines);
    }
  }

  void tell(Object result, String line) {
    tell(result, List.of(Line.of(line)));
  }

  /** Parses the project and writes its manifest, for a command that only reads its files. */
  Project parse(Workspace workspace) {
    Project project = Project.parse(workspace.settings(), workspace.listener());
    Artifacts.writeManifest(project, Map.of());
    return project;
  }

  RunReport report(RunRecord run) {
    return new RunReport(run, finding -> listingCommand(run, finding), output().width());
  }

  /** A command that reaches the same lake as this one did, from the same folder. */
  List<String> commandOnSameLake(String... words) {
    List<String> command = new ArrayList<>(List.of("weir"));
    command.addAll(List.of(words));
    for (Flag flag :
        List.of(
            Flag.PROJECT_DIR,
            Flag.PROFILES_DIR,
            Flag.PROFILE,
            Flag.TARGET,
            Flag.VARS,
            Flag.BRANCH)) {
      command.addAll(arguments.words(flag));
    }
    return command;
  }

  private List<String> listingCommand(RunRecord run, Finding finding) {
    return commandOnSameLake("sql", "--run", run.id(), Queries.listing(run, finding));
  }

  private Screen screen(Sink sink) {
    Screen screen =
        arguments.has(Flag.NO_USE_COLORS) ? Screen.monochrome(sink) : Screen.colourful(sink);
    return screen.masking(new Secrets(invocation.environment())::mask);
  }

  private Path enclosingProject() {
    Path start = invocation.workingDirectory();
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      if (Files.exists(folder.resolve("dbt_project.yml"))) {
        return folder;
      }
    }
    return start;
  }
}
