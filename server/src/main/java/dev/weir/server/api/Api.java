package dev.weir.server.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.Versions;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.settings.Secrets;
import dev.weir.server.Site;
import dev.weir.server.access.Caller;
import dev.weir.server.http.Failures;
import dev.weir.server.state.Memo;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything under {@code /api}. */
public final class Api {
  private final List<Operation> operations;
  private final Memo<Boolean, JsonNode> description = new Memo<>();

  /** The project that is served, and whom the server takes the caller for. */
  record Status(
      String version,
      String project,
      String target,
      Caller caller,
      @Nullable Problem projectProblem) {}

  public Api(Site site) {
    Routes routes = new Routes(new Secrets(site.hosting().environment()));
    routes
        .get("/openapi.json")
        .named("describe", "This description.")
        .answers(JsonNode.class, call -> describe());
    routes
        .get("/status")
        .named("getStatus", "The project, what is wrong with its latest edit, and who you are.")
        .answers(Status.class, call -> status(site, call.caller()));
    new RunsApi(site).addTo(routes);
    new JobsApi(site).addTo(routes);
    new TablesApi(site.reports()).addTo(routes);
    new SqlApi(site).addTo(routes);
    this.operations = routes.operations();
  }

  public void install(RoutesConfig routes) {
    operations.forEach(
        each -> routes.addHttpHandler(each.method(), each.path(), each.handler(), each.role()));
  }

  public static void showProblem(Context request, Problem problem) {
    Problem shown =
        problem.code() == ErrorCode.NOT_FOUND && problem.hint() == null
            ? problem.withHint("/api/openapi.json describes every operation.")
            : problem;
    request.contentType("application/json").result(Json.write(new Failures.Body(shown)));
  }

  private JsonNode describe() {
    return description.get(true, () -> OpenApi.describe(operations));
  }

  /** What a problem quotes of a file may be a password. */
  private static Problem withoutExcerpt(Problem problem) {
    return Problem.of(problem.code(), "The latest edit has a mistake.").at(problem.location());
  }

  private static Status status(Site site, Caller caller) {
    ProjectSettings settings = site.projects().current().settings();
    return new Status(
        Versions.CURRENT.weir(),
        settings.name(),
        settings.target().name(),
        caller,
        site.projects()
            .problem()
            .map(problem -> caller.isOperator() ? problem : withoutExcerpt(problem))
            .orElse(null));
  }
}
