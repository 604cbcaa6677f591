package dev.weir.project.packages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.weir.base.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** A hub on the loopback interface, with the replies that dbt's hub gives. */
final class PackageServer implements AutoCloseable {
  final Map<String, byte[]> files = new ConcurrentHashMap<>();

  /** Statuses to answer with, one a request, before serving files again. */
  final Queue<Integer> troubles = new ConcurrentLinkedQueue<>();

  final List<String> authorizations = new CopyOnWriteArrayList<>();
  private final Map<String, ObjectNode> listings = new HashMap<>();
  private final HttpServer server;

  PackageServer() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://localhost:" + server.getAddress().getPort();
  }

  /** Lists a release that needs other packages, each given as {@code owner/name range}. */
  ObjectNode release(String fullName, String version, String... needs) throws IOException {
    String name = fullName.substring(fullName.indexOf('/') + 1);
    String archive = "/" + fullName + "/" + version + ".tar.gz";
    files.put(
        archive, archive(Map.of("top/dbt_project.yml", "name: " + name, "top/version", version)));
    ObjectNode release = listing(fullName).withObjectProperty("versions").putObject(version);
    release.put("name", name).put("version", version).putArray("require_dbt_version");
    release.putObject("downloads").put("tarball", url() + archive).put("format", "tgz");
    ArrayNode packages = release.putArray("packages");
    for (String need : needs) {
      String[] parts = need.split(" ", 2);
      Stream.of(parts[1].split(" ", -1))
          .forEach(packages.addObject().put("package", parts[0]).putArray("version")::add);
    }
    return release;
  }

  ObjectNode listing(String fullName) {
    return listings.computeIfAbsent(
        "/api/v1/" + fullName + ".json",
        path -> Json.MAPPER.createObjectNode().put("name", fullName));
  }

  /** A .tar.gz of some texts. One that starts with an arrow is a symbolic link. */
  static byte[] archive(Map<String, String> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (Map.Entry<String, String> file : new TreeMap<>(entries).entrySet()) {
        boolean isLink = file.getValue().startsWith("->");
        byte[] content = isLink ? new byte[0] : file.getValue().getBytes(UTF_8);
        TarArchiveEntry entry =
            new TarArchiveEntry(
                file.getKey(), isLink ? TarArchiveEntry.LF_SYMLINK : TarArchiveEntry.LF_NORMAL);
        entry.setLinkName(isLink ? file.getValue().substring(2) : "");
        entry.setSize(content.length);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      authorizations.addAll(exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
      String path = exchange.getRequestURI().getPath();
      ObjectNode listing = listings.get(path);
      byte[] body = listing == null ? files.get(path) : Json.write(listing).getBytes(UTF_8);
      Integer trouble = troubles.poll();
      if (trouble != null || body == null) {
        exchange.sendResponseHeaders(trouble == null ? 404 : trouble, -1);
      } else {
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
