package dev.weir.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.weir.base.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;

/** A schema registry on loopback, with the replies that Confluent documents. */
final class Registry implements AutoCloseable {
  final Map<String, Object> replies = new ConcurrentHashMap<>();
  final AtomicInteger outages = new AtomicInteger();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  Registry() throws IOException {
    server.createContext("/", this::answer);
    server.start();
  }

  /** The key of {@code from}, with a comma after it. */
  String setting() {
    return "registry: {url: 'http://127.0.0.1:%d/', user: reader, password: {env: PASSWORD}},"
        .formatted(server.getAddress().getPort());
  }

  /** A record in the registry's framing. Its schema is registered unless the id is taken. */
  byte[] framed(int id, GenericRecord record) throws IOException {
    replies.putIfAbsent("/schemas/ids/" + id, Map.of("schema", record.getSchema().toString()));
    byte[] bare = bare(record);
    return ByteBuffer.allocate(5 + bare.length).put((byte) 0).putInt(id).put(bare).array();
  }

  static byte[] bare(GenericRecord record) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new GenericDatumWriter<>(record.getSchema())
        .write(record, EncoderFactory.get().directBinaryEncoder(bytes, null));
    return bytes.toByteArray();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String login =
        Base64.getEncoder().encodeToString(("reader:" + Broker.PASSWORD).getBytes(UTF_8));
    Object found = replies.get(exchange.getRequestURI().getPath());
    if (!("Basic " + login).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      reply(exchange, 401, Map.of("error_code", 401, "message", "Unauthorized"));
    } else if (outages.getAndDecrement() > 0) {
      reply(
          exchange, 500, Map.of("error_code", 50001, "message", "Error in the backend datastore"));
    } else if (found == null) {
      reply(exchange, 404, Map.of("error_code", 40403, "message", "Schema not found"));
    } else {
      reply(exchange, 200, found);
    }
  }

  private static void reply(HttpExchange exchange, int status, Object body) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().add("Content-Type", "application/vnd.schemaregistry.v1+json");
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(Json.write(body).getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
