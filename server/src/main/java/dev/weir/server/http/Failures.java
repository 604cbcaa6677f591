package dev.weir.server.http;

import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.cli.Hosting;
import dev.weir.project.settings.Secrets;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.function.BiConsumer;

/** Answers a request that went wrong, in the form that its sender expects. */
public final class Failures {
  private final Hosting hosting;
  private final Secrets secrets;
  private final BiConsumer<Context, Problem> display;

  /** The body of every error under {@code /api}, as {@code --json} prints it too. */
  public record Body(Problem problem) {}

  /**
   * @param display is given the problem without its secrets, once the status is set
   */
  public Failures(Hosting hosting, BiConsumer<Context, Problem> display) {
    this.hosting = hosting;
    this.secrets = new Secrets(hosting.environment());
    this.display = display;
  }

  public void install(RoutesConfig routes) {
    routes.exception(
        WeirException.class,
        (failure, request) -> answer(request, status(failure.problem().code()), failure.problem()));
    routes.exception(HttpResponseException.class, this::refused);
    routes.exception(Exception.class, this::bug);
  }

  private void refused(HttpResponseException failure, Context request) {
    HttpStatus status = HttpStatus.forStatus(failure.getStatus());
    Problem problem =
        switch (status) {
          case NOT_FOUND ->
              Problem.of(ErrorCode.NOT_FOUND, "There is nothing at %s.", request.path());
          case METHOD_NOT_ALLOWED ->
              Problem.of(
                  ErrorCode.INVALID_ARGUMENT,
                  "%s does not take %s.",
                  request.path(),
                  request.method());
          case CONTENT_TOO_LARGE ->
              Problem.of(ErrorCode.LIMIT_EXCEEDED, "A request may have at most 1 MB.");
          default -> Problem.of(ErrorCode.INVALID_ARGUMENT, "%s.", status.getMessage());
        };
    answer(request, status, problem);
  }

  /** The exception may quote data, so only the log gets it. */
  private void bug(Exception failure, Context request) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    Problem problem =
        Problem.of(ErrorCode.INTERNAL_ERROR, "This is a bug in Weir, at %s.", request.path());
    hosting.report(problem.withDetails(trace.toString().lines().toList()));
    answer(
        request,
        HttpStatus.INTERNAL_SERVER_ERROR,
        problem.withHint("The server's log has the stack trace. Please report it."));
  }

  private void answer(Context request, HttpStatus status, Problem problem) {
    request.status(status).removeHeader("Content-Disposition");
    if (status == HttpStatus.UNAUTHORIZED) {
      request.header("WWW-Authenticate", "Bearer realm=\"weir\"");
    }
    display.accept(request, Json.read(Json.write(problem, secrets::mask), Problem.class));
  }

  private static HttpStatus status(ErrorCode code) {
    return switch (code) {
      case UNAUTHORIZED -> HttpStatus.UNAUTHORIZED;
      case FORBIDDEN -> HttpStatus.FORBIDDEN;
      case NOT_FOUND, RUN_NOT_FOUND, NODE_NOT_FOUND, STATE_NOT_FOUND -> HttpStatus.NOT_FOUND;
      case STATE_EXPIRED -> HttpStatus.GONE;
      case LAKE_CONFLICT -> HttpStatus.CONFLICT;
      case BUSY, CATALOG_ERROR, STORAGE_ERROR, NETWORK_ERROR, ERASURE_UNFINISHED, CANCELLED ->
          HttpStatus.SERVICE_UNAVAILABLE;
      case INTERNAL_ERROR -> HttpStatus.INTERNAL_SERVER_ERROR;
      default -> HttpStatus.BAD_REQUEST;
    };
  }
}
