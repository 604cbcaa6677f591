package dev.weir.run.alert;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.weir.base.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A webhook's other end, on loopback. */
public final class Receiver implements AutoCloseable {
  private final HttpServer server;
  private final List<JsonNode> bodies = new ArrayList<>();
  private int status = 200;

  public Receiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String body =
              new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
          exchange.getResponseHeaders().set("Retry-After", "600");
          exchange.sendResponseHeaders(take(body), -1);
          exchange.close();
        });
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/hooks/private-path";
  }

  public synchronized void answerWith(int other) {
    status = other;
  }

  /** What it has accepted since it was last asked. */
  public synchronized List<JsonNode> taken() {
    List<JsonNode> all = List.copyOf(bodies);
    bodies.clear();
    return all;
  }

  public List<String> events() {
    return taken().stream().map(body -> body.path("event").asText()).toList();
  }

  private synchronized int take(String body) {
    if (status == 200) {
      bodies.add(Json.tree(body));
    }
    return status;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
