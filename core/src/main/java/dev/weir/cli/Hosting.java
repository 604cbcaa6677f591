package dev.weir.cli;

import dev.weir.base.Event;
import dev.weir.cli.arguments.Arguments;
import dev.weir.run.Workspace;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** What {@code weir serve} lends to the server: its flags, its project and its log. */
public final class Hosting {
  private final Context context;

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

  /** Starts a command on the same project and lake, under somebody's name. */
  public Launch launch(List<String> words, String user) {
    return new Launch(context, words, user);
  }

  /** Reads the project's settings anew. */
  public Workspace workspace() {
    return context.workspace();
  }
}
