package dev.weir.server.access;

import io.javalin.http.Context;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a browser goes after it has signed in: always a page of this server. */
final class Destinations {
  /** After a first slash, browsers take a second or a backslash for the start of a host. */
  private static final Pattern LOCAL = Pattern.compile("/(?![/\\\\])[!-~]*");

  private Destinations() {}

  static String local(@Nullable String wanted) {
    return wanted != null && LOCAL.matcher(wanted).matches() ? wanted : "/";
  }

  /** The address of a request, less one of its parameters. */
  static String withoutParameter(Context request, String name) {
    String query =
        Stream.ofNullable(request.queryString())
            .flatMap(all -> Stream.of(all.split("&", -1)))
            .filter(pair -> !pair.split("=", 2)[0].equals(name))
            .collect(Collectors.joining("&"));
    return local(request.path() + (query.isEmpty() ? "" : "?" + query));
  }
}
