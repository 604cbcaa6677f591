package dev.weir.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Sends requests to one server with some headers. It follows no redirect. */
public record Client(String url, Map<String, String> headers) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** What came back. */
  public record Reply(HttpResponse<String> response) {
    public int status() {
      return response.statusCode();
    }

    public String body() {
      return response.body();
    }

    /** The first header of a name, or an empty text. */
    public String header(String name) {
      return response.headers().firstValue(name).orElse("");
    }

    /** The body of a request that must have succeeded. */
    public JsonNode json() {
      assertThat(status()).as(body()).isBetween(200, 299);
      return Json.tree(body());
    }
  }

  public Client(String url) {
    this(url, Map.of());
  }

  public Client with(String header, String value) {
    Map<String, String> more = new TreeMap<>(headers);
    more.put(header, value);
    return new Client(url, more);
  }

  /** As a browser that has been given an answer's cookies. */
  public Client withCookiesOf(Reply reply) {
    return with(
        "Cookie",
        reply.response().headers().allValues("Set-Cookie").stream()
            .map(cookie -> cookie.split(";", 2)[0])
            .collect(Collectors.joining("; ")));
  }

  public Reply get(String path) {
    return send("GET", path, "");
  }

  /** Posts a value as JSON. */
  public Reply post(String path, Object body) {
    return with("Content-Type", "application/json").send("POST", path, Json.write(body));
  }

  /** Posts a form, given as {@code name=value&...}. */
  public Reply submit(String path, String form) {
    return with("Content-Type", "application/x-www-form-urlencoded").send("POST", path, form);
  }

  public Reply send(String method, String path, String body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    headers.forEach(request::header);
    return new Reply(HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join());
  }
}
