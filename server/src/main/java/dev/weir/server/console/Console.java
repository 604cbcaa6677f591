package dev.weir.server.console;

import dev.weir.base.Problem;
import dev.weir.server.Site;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.util.Objects;

/** The pages and their static files. */
public final class Console {
  private final Site site;
  private final Pages pages;

  public Console(Site site) {
    this.site = site;
    this.pages = new Pages(site);
  }

  public void install(JavalinConfig config) {
    RoutesConfig routes = config.routes;
    Assets.read()
        .forEach(
            (name, content) ->
                routes.get("/assets/" + name, request -> send(request, name, content)));
    new ReportPages(site, pages).install(routes);
    new RunPages(site, pages).install(routes);
    new CatalogPages(site, pages).install(routes);
    new JobPages(site, pages).install(routes);
    new AlertPages(site, pages).install(routes);
    new CubePages(site, pages).install(routes);
    new SqlPages(site, pages).install(routes);
  }

  private static void send(Context request, String name, byte[] content) {
    String extension = name.substring(name.lastIndexOf('.') + 1);
    request
        .contentType(
            Objects.requireNonNull(ContentType.mimeTypeByExtension(extension)) + "; charset=utf-8")
        .header("Cache-Control", "private, max-age=3600")
        .result(content);
  }

  /** Answers a request for a page that cannot be shown. The status is set already. */
  public void showProblem(Context request, Problem problem) {
    pages.show(request, "problem", problem);
  }
}
