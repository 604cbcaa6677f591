package dev.weir.cli;

import dev.weir.base.Cancellation;
import dev.weir.base.Event;
import dev.weir.cli.arguments.Request;
import dev.weir.cli.arguments.RequestParser;
import dev.weir.cli.view.Sink;
import dev.weir.jobs.Chore;
import dev.weir.jobs.JobObserver;
import dev.weir.jobs.JobScheduler;
import dev.weir.jobs.ProjectWatch;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What {@code weir serve} gives its scheduler, for tests that need no server. */
public final class Scheduling {
  private Scheduling() {}

  public static JobScheduler.Setup setup(
      Weir weir, Event.Listener log, List<Chore> chores, JobObserver observer, String... flags) {
    Context context = context(weir, flags);
    return new JobScheduler.Setup(
        new ProjectWatch(context.options(), log, weir.clock()),
        new JobLauncher(context),
        weir.clock(),
        "server",
        log,
        chores,
        observer);
  }

  /** The very setup of {@code weir serve}, with its alerts and its log. */
  public static JobScheduler.Setup served(Weir weir, String... flags) {
    Context context = context(weir, flags);
    return ServeCommand.scheduling(context, new Hosting(context).projects());
  }

  public static Hosting hosting(Weir weir) {
    return new Hosting(context(weir));
  }

  private static Context context(Weir weir, String... flags) {
    List<String> words = new ArrayList<>(List.of("serve"));
    words.addAll(List.of(flags));
    Sink nowhere = Sink.plain(OutputStream.nullOutputStream());
    Invocation invocation =
        new Invocation(
            words,
            weir.folder(),
            weir.environment(),
            InputStream.nullInputStream(),
            nowhere,
            nowhere,
            new Cancellation(),
            weir.clock(),
            "server",
            question -> false);
    return new Context(
        invocation, ((Request.Work) RequestParser.parse(words, Map.of())).arguments());
  }
}
