package dev.weir.server.console;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.alerts.Message;
import dev.weir.ops.alert.AlertDesk;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.run.Workspace;
import dev.weir.server.Site;
import dev.weir.server.access.Caller;
import dev.weir.server.console.view.AlertsView;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;

/** The open alerts, their deliveries and the channels. */
record AlertPages(Site site, Pages pages) {
  private static final int MESSAGES = 100;

  void install(RoutesConfig routes) {
    routes.get("/alerts", this::show);
    routes.post(
        "/alerts/retry",
        request -> {
          AlertDesk.retry(workspace(request));
          Pages.goTo(request, "/alerts");
        });
    routes.post(
        "/alerts/{alert}/close",
        request -> {
          AlertDesk.close(workspace(request), request.pathParam("alert"));
          Pages.goTo(request, "/alerts");
        });
    routes.post("/alerts/test", this::test);
  }

  private void show(Context request) {
    ProjectSettings settings = site.projects().current().settings();
    AlertDesk.Status status = site.alerts().status(Caller.of(request), MESSAGES);
    pages.show(
        request,
        "alerts",
        new AlertsView(status, settings.alerts().channels(), !settings.alerts().isEmpty()));
  }

  /** A trial goes past the outbox, so its fate is told here or nowhere. */
  private void test(Context request) {
    for (Message trial : AlertDesk.test(workspace(request), Given.inAddress(request, "channel"))) {
      if (trial.state() != Message.State.DELIVERED) {
        throw Problem.of(
                ErrorCode.NETWORK_ERROR,
                "The test did not reach %s: %s",
                trial.channel(),
                trial.error())
            .toException();
      }
    }
    Pages.goTo(request, "/alerts#tested");
  }

  private Workspace workspace(Context request) {
    return site.projects().workspace(Caller.of(request));
  }
}
