package dev.weir.cli;

import dev.weir.base.Cancellation;
import dev.weir.base.ConnectorModule;
import dev.weir.base.Event;
import dev.weir.cli.view.Line;
import dev.weir.cli.view.Style;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** {@code weir serve}, which ends when the process is told to stop. */
final class ServeCommand {
  private ServeCommand() {}

  static ExitCode execute(Context context) {
    CompletableFuture<Boolean> stop = new CompletableFuture<>();
    Cancellation cancellation = context.invocation().cancellation();
    cancellation.onRequest(() -> stop.complete(true));
    ConnectorModule module = ConnectorModule.named("server");
    try (ConnectorModule.Scope ignored = module.enter();
        WebServer.Running server = module.service(WebServer.class).start(new Hosting(context))) {
      greet(context, server.addresses());
      if (!cancellation.isRequested()) {
        stop.join();
      }
    }
    context.remarks().on(new Event.Note("Stopped."));
    return ExitCode.DONE;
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
