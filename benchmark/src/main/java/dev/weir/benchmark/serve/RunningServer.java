package dev.weir.benchmark.serve;

import dev.weir.base.Json;
import dev.weir.benchmark.Program;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The installed {@code weir serve}, in a process of its own on loopback. */
final class RunningServer implements AutoCloseable {
  static final String OPERATOR = "the-benchmarks-operator";
  static final String VIEWER = "the-benchmarks-viewer";

  private final Process process;
  private final String url;

  RunningServer(Program weir) throws IOException {
    List<String> words = new ArrayList<>(weir.command());
    words.addAll(List.of("serve", "--port", "0", "--json", "--quiet"));
    ProcessBuilder builder =
        new ProcessBuilder(words)
            .directory(weir.folder().toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().putAll(weir.environment());
    builder.environment().putAll(Map.of("WEIR_TOKEN", OPERATOR, "WEIR_VIEWER_TOKEN", VIEWER));
    process = builder.start();
    String greeting = process.inputReader().readLine();
    if (greeting == null || !greeting.startsWith("{\"url\"")) {
      process.destroy();
      throw new IOException("weir serve did not start: " + greeting);
    }
    url = Json.tree(greeting).get("url").asText();
  }

  /** The whole body, which must come with status 200. This client takes little of the two cores. */
  String get(String path, String token) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) new URL(url + path).openConnection();
    connection.setRequestProperty("Authorization", "Bearer " + token);
    if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
      throw new IOException(path + " answered " + connection.getResponseCode());
    }
    try (InputStream body = connection.getInputStream()) {
      return new String(body.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
