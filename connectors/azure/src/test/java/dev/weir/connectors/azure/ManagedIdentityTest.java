package dev.weir.connectors.azure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.weir.cli.Main;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The SDK takes its identity endpoint from the process's environment, so Weir runs as a process
 * here. It sends a token only over TLS, so the store is a stand-in that has a certificate.
 */
class ManagedIdentityTest {
  private static final String PASSWORD = "for-tests";
  private static final String TOKEN = "a-token-from-the-mock";
  private static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @TempDir Path project;

  private final List<String> asked = new CopyOnWriteArrayList<>();
  private final List<String> presented = new CopyOnWriteArrayList<>();

  @Test
  void presentsTheTokenThatTheIdentityEndpointGives() throws Exception {
    Path keys = project.resolve("keys.p12");
    HttpServer identity = HttpServer.create(LOOPBACK, 0);
    HttpsServer store = HttpsServer.create(LOOPBACK, 0);
    store.setHttpsConfigurator(new HttpsConfigurator(certify(keys)));
    identity.createContext("/", this::giveToken);
    store.createContext("/", this::listNothing);
    identity.start();
    store.start();
    try {
      String output = build(keys, identity.getAddress().getPort(), store.getAddress().getPort());
      assertThat(output).contains("No file matches").doesNotContain(TOKEN);
      assertThat(asked)
          .singleElement()
          .asString()
          .contains("client_id=loader", "storage.azure.com");
      assertThat(presented).containsExactly("Bearer " + TOKEN);
    } finally {
      identity.stop(0);
      store.stop(0);
    }
  }

  private String build(Path keys, int identityPort, int storePort) throws Exception {
    Files.writeString(project.resolve("dbt_project.yml"), "name: identity");
    Files.writeString(
        Files.createDirectories(project.resolve("loads")).resolve("raw.yml"),
        """
        loads:
          - name: raw.items
            from: {files: '%s', endpoint: 'https://127.0.0.1:%d/weir',
                   sign_in: managed_identity, client_id: loader}"""
            .formatted(AzuriteServer.ROOT, storePort));
    ProcessBuilder weir =
        new ProcessBuilder(
            tool("java"),
            "-XX:TieredStopAtLevel=1",
            "-Djavax.net.ssl.trustStore=" + keys,
            "-Djavax.net.ssl.trustStorePassword=" + PASSWORD,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "build");
    weir.environment().clear();
    weir.environment().put("IDENTITY_ENDPOINT", "http://127.0.0.1:" + identityPort + "/token");
    weir.environment().put("IDENTITY_HEADER", "proof");
    return output(weir);
  }

  private void giveToken(HttpExchange request) throws IOException {
    asked.add(request.getRequestURI().getQuery());
    answer(
        request,
        "application/json",
        """
        {"access_token": "%s", "expires_on": "%d", "resource": "https://storage.azure.com",
         "token_type": "Bearer"}"""
            .formatted(TOKEN, Instant.now().plusSeconds(3600).getEpochSecond()));
  }

  private void listNothing(HttpExchange request) throws IOException {
    presented.add(request.getRequestHeaders().getFirst("Authorization"));
    answer(
        request,
        "application/xml",
        "<EnumerationResults><Blobs/><NextMarker/></EnumerationResults>");
  }

  private static void answer(HttpExchange request, String type, String body) throws IOException {
    try (request) {
      byte[] bytes = body.getBytes(UTF_8);
      request.getResponseHeaders().add("Content-Type", type);
      request.sendResponseHeaders(200, bytes.length);
      request.getResponseBody().write(bytes);
    }
  }

  private SSLContext certify(Path keys)
      throws IOException, GeneralSecurityException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(tool("keytool"), "-keystore", keys.toString()));
    String options = "-genkeypair -keyalg EC -dname CN=store -ext san=ip:127.0.0.1 -storepass ";
    command.addAll(List.of((options + PASSWORD).split(" ")));
    output(new ProcessBuilder(command));
    KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
    managers.init(
        KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(managers.getKeyManagers(), null, null);
    return context;
  }

  private String output(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = builder.directory(project.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return output;
  }

  private static String tool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
