package dev.weir.cli;

import dev.weir.base.Cancellation;
import dev.weir.cli.view.Sink;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;

/** Binds the command line to the process: its streams, its signals and its exit. */
public final class Main {
  /** How long a stopped run has to record itself. Cutting it off later harms nothing published. */
  private static final long GRACE_MILLISECONDS = 3000;

  private static final int USUAL_TERMINAL_WIDTH = 80;

  private Main() {}

  public static void main(String[] arguments) {
    Cancellation cancellation = new Cancellation();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(cancellation), "stop"));
    Invocation invocation =
        new Invocation(
            List.of(arguments),
            Path.of("").toAbsolutePath(),
            System.getenv(),
            System.in,
            sink(FileDescriptor.out, 1),
            sink(FileDescriptor.err, 2),
            cancellation,
            Clock.systemUTC(),
            System.getProperty("user.name"),
            Main::confirm);
    // Every command closes what it opens, so the JVM's own shutdown would only cost time.
    Runtime.getRuntime().halt(Cli.run(invocation).number());
  }

  @SuppressWarnings("SystemConsoleNull") // Java 17 has no other way to ask for a terminal.
  private static boolean confirm(String question) {
    Console console = System.console();
    String answer = console == null ? null : console.readLine("%s [y/N] ", question);
    return answer != null && answer.strip().matches("(?i)y|yes");
  }

  /**
   * Runs on Ctrl-C or SIGTERM. Usually the main thread ends the process before the wait is over.
   */
  private static void stop(Cancellation cancellation) {
    // On a thread of its own, since an engine may be slow to heed the request.
    new Thread(cancellation::request, "cancel").start();
    try {
      Thread.sleep(GRACE_MILLISECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    Runtime.getRuntime().halt(ExitCode.STOPPED.number());
  }

  /**
   * The launcher sets a property for each stream that is a terminal, to its width if it has one.
   */
  private static Sink sink(FileDescriptor descriptor, int number) {
    FileOutputStream stream = new FileOutputStream(descriptor);
    String property = "weir.terminal." + number;
    if (System.getProperty(property) == null || "dumb".equals(System.getenv("TERM"))) {
      return Sink.plain(stream);
    }
    int width = Integer.getInteger(property, 0);
    return Sink.terminal(stream, width > 0 ? width : USUAL_TERMINAL_WIDTH);
  }
}
