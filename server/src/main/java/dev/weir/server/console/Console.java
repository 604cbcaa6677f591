package dev.weir.server.console;

import dev.weir.base.Problem;
import dev.weir.server.Site;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;

/** The pages and their static files. */
public final class Console {
  private final Site site;

  public Console(Site site) {
    this.site = site;
  }

  public void install(JavalinConfig config) {
    config.routes.get("/", request -> request.result(site.projects().current().settings().name()));
  }

  /** Answers a request for a page that cannot be shown. The status is set already. */
  public void showProblem(Context request, Problem problem) {
    request.result(problem.text());
  }
}
