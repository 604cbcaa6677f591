package dev.weir.server.console.view;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An address on the server. Whatever is put into one stays a single segment or value. */
public record Url(String text) {
  public static Url of(String... segments) {
    return new Url(Stream.of(segments).map(Url::encode).collect(Collectors.joining("/", "/", "")));
  }

  public static String run(String id) {
    return of("runs", id).text();
  }

  public static String job(String name) {
    return of("jobs", name).text();
  }

  /** Adds a parameter, unless its value is null. */
  public Url with(String name, @Nullable String value) {
    return value == null
        ? this
        : new Url(text + (text.contains("?") ? "&" : "?") + encode(name) + "=" + encode(value));
  }

  private static String encode(String part) {
    return URLEncoder.encode(part, StandardCharsets.UTF_8).replace("+", "%20");
  }
}
