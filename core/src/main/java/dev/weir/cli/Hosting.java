package dev.weir.cli;

import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.jobs.ProjectWatch;
import dev.weir.run.Workspace;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code weir serve} lends to the server: its flags, its project and its log. */
public final class Hosting {
  /** Set in the processes that the server starts for queries. */
  static final String QUERY_PROCESS = "WEIR_QUERY_PROCESS";

  private final Context context;
  private @Nullable ProjectWatch projects;

  Hosting(Context context) {
    this.context = context;
  }

  public Arguments arguments() {
    return context.arguments();
  }

  /** A path that the user typed. */
  public Path path(String written) {
    return context.path(written);
  }

  public Map<String, String> environment() {
    return context.invocation().environment();
  }

  public Clock clock() {
    return context.invocation().clock();
  }

  /** Standard error. */
  public Event.Listener log() {
    return context.remarks();
  }

  /** Tells of an error, however quiet the server is to be. */
  public void report(Problem problem) {
    context.errors().printError(problem);
  }

  /** Starts a command on the last good version of the project, under somebody's name. */
  public Launch launch(List<String> words, String user) {
    projects().refresh();
    return new Launch(
        context, words, user, projects().current().settings().options().sourceDirectory());
  }

  /**
   * This command again, in a process that only answers queries.
   *
   * @param java the program with its options and its class path
   */
  public ProcessBuilder queryProcess(List<String> java) {
    List<String> command = new ArrayList<>(java);
    command.add(Main.class.getName());
    command.addAll(arguments().words());
    command.addAll(arguments().words(Flag.PROJECT_DIR));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(context.invocation().workingDirectory().toFile());
    builder.environment().clear();
    builder.environment().putAll(environment());
    builder.environment().put(QUERY_PROCESS, "true");
    return builder;
  }

  /** The last good version of the project, which the scheduler keeps up to date. */
  public synchronized ProjectWatch projects() {
    if (projects == null) {
      projects = new ProjectWatch(context.options(), log(), clock());
    }
    return projects;
  }

  /** Reads the project's settings anew, or those of that version if they are broken. */
  public Workspace workspace() {
    return context.workspaceOrLastGood();
  }
}
