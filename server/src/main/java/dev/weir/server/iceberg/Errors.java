package dev.weir.server.iceberg;

import dev.weir.base.Problem;
import io.javalin.http.Context;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.ErrorResponseParser;

/** The error bodies of Iceberg's REST specification. The status is set already. */
public final class Errors {
  private Errors() {}

  public static void showProblem(Context request, Problem problem) {
    String type =
        switch (request.status()) {
          case UNAUTHORIZED -> "NotAuthorizedException";
          case FORBIDDEN -> "ForbiddenException";
          case NOT_FOUND -> "NotFoundException";
          case SERVICE_UNAVAILABLE -> "ServiceUnavailableException";
          case INTERNAL_SERVER_ERROR -> "InternalServerError";
          default -> "BadRequestException";
        };
    send(request, type, problem.message() + (problem.hint() == null ? "" : " " + problem.hint()));
  }

  static void send(Context request, String type, String message) {
    RestCatalog.send(
        request,
        ErrorResponseParser.toJson(
            ErrorResponse.builder()
                .responseCode(request.statusCode())
                .withType(type)
                .withMessage(message)
                .build()));
  }
}
