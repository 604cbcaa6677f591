package dev.weir.server.console;

import dev.weir.server.Site;
import dev.weir.server.access.Caller;
import dev.weir.server.console.view.OverviewView;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;

/** The overview, the costs and the drills. */
record ReportPages(Site site, Pages pages) {
  private static final int RECENT_RUNS = 24;
  private static final int USUAL_DAYS = 30;
  private static final int MOST_DAYS = 365;

  void install(RoutesConfig routes) {
    routes.get("/", this::overview);
    routes.get("/cost", this::cost);
    routes.get(
        "/drills",
        request -> pages.show(request, "drills", site.reports().drills(Caller.of(request))));
  }

  private void overview(Context request) {
    pages.show(
        request,
        "overview",
        new OverviewView(
            site.reports().overview(Caller.of(request)),
            site.runs().all().stream().limit(RECENT_RUNS).toList(),
            site.jobs().list(Caller.of(request)).jobs()));
  }

  private void cost(Context request) {
    pages.show(
        request,
        "cost",
        site.reports().costs(Given.number(request, "days", 1, MOST_DAYS).orElse(USUAL_DAYS)));
  }
}
