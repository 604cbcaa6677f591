package dev.weir.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.Client;
import dev.weir.server.Clinic;
import dev.weir.server.Served;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Clinic.class)
class GateTest {
  private static final Map<String, String> QUERY = Map.of("sql", "select 1");

  private final Served served;

  GateTest(Served served) {
    this.served = served;
  }

  private Client browser() {
    return served.stranger().withCookiesOf(new Client(served.link()).get(""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/",
        "/nowhere",
        "/api/runs",
        "/api/openapi.json",
        "/metrics",
        "/iceberg/v1/config",
        "/assets/console.css",
        "/auth/login",
        "/healthz/../api/runs",
        "/?token=wrong"
      })
  void allButHealthNeedsAToken(String path) {
    for (String method : List.of("GET", "HEAD", "POST", "DELETE", "OPTIONS")) {
      Client.Reply reply = served.stranger().send(method, path, "");
      assertThat(reply.status()).as(method).isEqualTo(401);
      assertThat(reply.header("WWW-Authenticate")).startsWith("Bearer");
    }
    assertThat(
            served
                .stranger()
                .with("Authorization", "Bearer " + Served.TOKEN + "x")
                .get(path)
                .status())
        .isEqualTo(401);
  }

  @Test
  void healthIsOpenAndOnlyToLookAt() {
    assertThat(served.stranger().get("/healthz").body()).isEqualTo("ok\n");
    assertThat(served.stranger().send("POST", "/healthz", "").status()).isEqualTo(401);
  }

  @Test
  void aLinkKeepsItsPageAndLosesItsToken() {
    Client.Reply reply = served.stranger().get("/runs?status=held&token=" + Served.VIEWER_TOKEN);
    assertThat(reply.header("Location")).isEqualTo("/runs?status=held");
    assertThat(reply.header("Set-Cookie"))
        .contains("HttpOnly", "SameSite=Lax")
        .doesNotContain(Served.VIEWER_TOKEN);
    assertThat(served.stranger().withCookiesOf(reply).get("/api/status").body())
        .contains("\"role\":\"viewer\"");
  }

  @Test
  void aTokenCanBeTypedAndASessionEnded() {
    Client form = served.stranger().with("Accept", "text/html").with("Origin", served.url());
    assertThat(form.submit("/auth/token", "token=wrong&next=/%22%3E%3Cb%3E").body())
        .contains("not valid", "/&quot;&gt;&lt;b&gt;");
    Client browser = form.withCookiesOf(form.submit("/auth/token", "token=" + Served.TOKEN));
    assertThat(browser.get("/api/status").status()).isEqualTo(200);
    browser.submit("/auth/logout", "");
    assertThat(browser.get("/api/status").status()).isEqualTo(401);
    assertThat(browser.submit("/auth/logout", "").status()).isEqualTo(401);
  }

  @Test
  void anotherSiteCanOnlyLinkHere() {
    Client browser = browser();
    assertThat(browser.with("Origin", served.url()).post("/api/sql", QUERY).status())
        .isEqualTo(200);
    assertThat(browser.with("Sec-Fetch-Site", "same-origin").post("/api/sql", QUERY).status())
        .isEqualTo(200);
    assertThat(browser.post("/api/sql", QUERY).status()).isEqualTo(403);
    for (String origin : List.of("https://example.invalid", "http://127.0.0.1:1", "null")) {
      assertThat(browser.with("Origin", origin).post("/api/sql", QUERY).status()).isEqualTo(403);
    }
    Client sibling = browser.with("Sec-Fetch-Site", "same-site");
    assertThat(sibling.with("Sec-Fetch-Dest", "script").get("/api/runs").status()).isEqualTo(403);
    assertThat(sibling.with("Sec-Fetch-Dest", "document").post("/api/sql", QUERY).status())
        .isEqualTo(403);
    assertThat(sibling.with("Sec-Fetch-Dest", "document").get("/api/runs").status()).isEqualTo(200);
  }

  @Test
  void anotherNameForThisAddressIsRefused() throws IOException {
    assertThat(asHost("rebound.example.invalid"))
        .startsWith("HTTP/1.1 403")
        .contains("does not go by the name");
    assertThat(asHost("localhost:1234")).startsWith("HTTP/1.1 200");
    assertThat(asHost("[::1]")).startsWith("HTTP/1.1 200");
  }

  @Test
  void everyAnswerHasAStrictPolicy() {
    for (Client.Reply reply :
        List.of(
            browser().get("/"),
            browser().get("/nowhere"),
            served.stranger().with("Accept", "text/html").get("/"))) {
      assertThat(reply.header("Content-Security-Policy"))
          .contains("default-src 'none'", "frame-ancestors 'none'")
          .doesNotContain("unsafe");
      assertThat(reply.header("X-Content-Type-Options")).isEqualTo("nosniff");
      assertThat(reply.header("Server")).isEmpty();
    }
  }

  /** Java's client does not let a request choose its Host. */
  private String asHost(String host) throws IOException {
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(served.url()).getPort())) {
      String request =
          "GET /api/status HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nConnection: close\r\n\r\n";
      socket
          .getOutputStream()
          .write(request.formatted(host, Served.TOKEN).getBytes(StandardCharsets.UTF_8));
      return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
