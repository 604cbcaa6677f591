package dev.weir.server.console;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The files that pages load, by the names under which they do. No other resource can be reached.
 */
final class Assets {
  private static final String WEBJARS = "/META-INF/resources/webjars/";

  private Assets() {}

  static SortedMap<String, byte[]> read() {
    SortedMap<String, byte[]> files = new TreeMap<>();
    Stream.of(
            "base.css",
            "parts.css",
            "logo.svg",
            "theme.js",
            "console.js",
            "charts.js",
            "graph.js",
            WEBJARS + "htmx.org/2.0.10/dist/htmx.min.js",
            WEBJARS + "chart.js/4.5.1/dist/chart.umd.min.js",
            WEBJARS + "dagre/0.8.4/dist/dagre.min.js")
        .forEach(
            resource ->
                files.put(resource.substring(resource.lastIndexOf('/') + 1), read(resource)));
    return files;
  }

  private static byte[] read(String resource) {
    try (InputStream content =
        Objects.requireNonNull(Assets.class.getResourceAsStream(resource), resource)) {
      return content.readAllBytes();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
