package dev.weir.cli;

import dev.weir.base.Cancellation;
import dev.weir.base.ConnectorModule;
import dev.weir.base.Event;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Style;
import dev.weir.jobs.JobAlerts;
import dev.weir.jobs.JobScheduler;
import dev.weir.jobs.ProjectWatch;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** {@code weir serve}, which ends when the process is told to stop. */
final class ServeCommand {
  private ServeCommand() {}

  static ExitCode execute(Context context) {
    Invocation invocation = context.invocation();
    ConnectorModule module = ConnectorModule.named("server");
    try (ConnectorModule.Scope ignored = module.enter()) {
      WebServer web = module.service(WebServer.class);
      if (invocation.environment().containsKey(Hosting.QUERY_PROCESS)) {
        web.answerQueries(new Hosting(context), invocation.input(), invocation.output());
      } else {
        serve(context, web);
      }
    }
    return ExitCode.DONE;
  }

  private static void serve(Context context, WebServer web) {
    CompletableFuture<Boolean> stop = new CompletableFuture<>();
    Cancellation cancellation = context.invocation().cancellation();
    cancellation.onRequest(() -> stop.complete(true));
    Hosting hosting = new Hosting(context);
    try (WebServer.Running server = web.start(hosting);
        JobScheduler scheduler = JobScheduler.start(scheduling(context, hosting.projects()))) {
      greet(context, server.addresses());
      if (!cancellation.isRequested()) {
        stop.join();
      }
    }
    context.remarks().on(new Event.Note("Stopped."));
  }

  static JobScheduler.Setup scheduling(Context context, ProjectWatch projects) {
    JobAlerts alerts = new JobAlerts(projects);
    return new JobScheduler.Setup(
        projects,
        new JobLauncher(context),
        context.invocation().clock(),
        context.invocation().user(),
        // It warns of a broken edit before it sends the alert, so that must not be an error.
        context.notes(),
        alerts.chores(),
        alerts);
  }

  private static void greet(Context context, WebServer.Addresses addresses) {
    if (context.wantsJson()) {
      context.output().printJson(addresses);
    } else if (addresses.link() == null) {
      context.output().print(Line.of("Weir is serving at ").then(Style.COMMAND, addresses.url()));
    } else {
      context
          .output()
          .print(
              List.of(
                  Line.of("Weir is serving. Open ").then(Style.COMMAND, addresses.link()),
                  Line.of(
                      Style.FAINT,
                      "The link's token lasts until Weir stops. Set WEIR_TOKEN to choose your own.")));
    }
  }
}
