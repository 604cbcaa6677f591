package dev.weir.server.console;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import io.javalin.http.Context;
import java.util.Optional;

/** The values in a request. A browser sends an empty text for a field that was left alone. */
final class Given {
  private Given() {}

  static Optional<String> inAddress(Context request, String name) {
    return Optional.ofNullable(request.queryParam(name)).filter(text -> !text.isBlank());
  }

  static Optional<String> inForm(Context request, String name) {
    return Optional.ofNullable(request.formParam(name))
        .map(String::strip)
        .filter(text -> !text.isEmpty());
  }

  /** A whole number in the address, within limits that it may equal. */
  static Optional<Integer> number(Context request, String name, int least, int most) {
    return inAddress(request, name)
        .map(
            text -> {
              if (!text.matches("\\d{1,9}")
                  || Integer.parseInt(text) < least
                  || Integer.parseInt(text) > most) {
                throw Problem.of(
                        ErrorCode.INVALID_ARGUMENT,
                        "'%s' takes a number from %d to %d, and not '%s'.",
                        name,
                        least,
                        most,
                        text)
                    .toException();
              }
              return Integer.parseInt(text);
            });
  }
}
