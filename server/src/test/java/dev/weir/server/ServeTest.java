package dev.weir.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.cli.Weir;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeTest {
  @TempDir Path project;

  @Test
  void aGeneratedTokenIsPrintedAsALinkThatBecomesACookie() {
    Weir.in(project).run("init");
    try (Served served = new Served(Weir.in(project))) {
      assertThat(served.url()).startsWith("http://127.0.0.1:");
      assertThat(served.stranger().get("/healthz").status()).isEqualTo(200);
      assertThat(served.stranger().get("/").status()).isEqualTo(401);
      assertThat(served.stranger().get("/nowhere").status()).isEqualTo(401);

      Client.Reply exchange = new Client(served.link()).get("");
      assertThat(exchange.header("Location")).isEqualTo("/");
      assertThat(exchange.header("Set-Cookie")).contains("HttpOnly", "SameSite=Lax");
      Client browser =
          served.stranger().with("Cookie", exchange.header("Set-Cookie").split(";", 2)[0]);
      assertThat(browser.get("/").status()).isEqualTo(200);
      assertThat(browser.get("/nowhere").status()).isEqualTo(404);
    }
  }
}
