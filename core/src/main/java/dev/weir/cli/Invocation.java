package dev.weir.cli;

import dev.weir.base.Cancellation;
import dev.weir.base.Event;
import dev.weir.cli.view.Progress;
import dev.weir.cli.view.Sink;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * All that a command may know of the world around it, so that many can run in one JVM.
 *
 * @param arguments the command line, without the program's name
 * @param workingDirectory absolute
 * @param user whom runs and decisions are recorded under
 * @param confirmation asks the person a question, and is false if there is none to ask
 * @param observer hears the events that the command shows
 * @param sources where the project's files are read, if not in its folder
 */
public record Invocation(
    List<String> arguments,
    Path workingDirectory,
    Map<String, String> environment,
    InputStream input,
    Sink output,
    Sink errors,
    Cancellation cancellation,
    Clock clock,
    String user,
    Predicate<String> confirmation,
    Event.Listener observer,
    Optional<Path> sources) {

  /** A command that nobody observes. */
  public Invocation(
      List<String> arguments,
      Path workingDirectory,
      Map<String, String> environment,
      InputStream input,
      Sink output,
      Sink errors,
      Cancellation cancellation,
      Clock clock,
      String user,
      Predicate<String> confirmation) {
    this(
        arguments,
        workingDirectory,
        environment,
        input,
        output,
        errors,
        cancellation,
        clock,
        user,
        confirmation,
        Progress.silent(),
        Optional.empty());
  }

  /** Whether a server has started the command, on its own version of the project. */
  boolean isHosted() {
    return sources.isPresent();
  }

  /** Leaves the environment out, since it may hold secrets. */
  @Override
  public String toString() {
    return "weir " + String.join(" ", arguments);
  }
}
