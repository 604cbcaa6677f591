package dev.weir.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Cancellation;
import dev.weir.base.Json;
import dev.weir.cli.WebServer;
import dev.weir.cli.Weir;
import dev.weir.cli.view.Sink;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/** {@code weir serve} on a project, inside the test's JVM and on a free port of loopback. */
public final class Served implements AutoCloseable {
  public static final String TOKEN = "the-operators-token";
  public static final String VIEWER_TOKEN = "the-viewers-token";

  private final Weir weir;
  private final Cancellation stop = new Cancellation();
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private final CompletableFuture<Integer> exit;
  private final WebServer.Addresses addresses;

  /** Serves with exactly these variables and this clock. */
  public Served(Weir weir, String... flags) {
    this.weir = weir;
    List<String> words = new ArrayList<>(List.of("serve", "--port", "0", "--json"));
    words.addAll(List.of(flags));
    CompletableFuture<String> greeting = new CompletableFuture<>();
    ByteArrayOutputStream output =
        new ByteArrayOutputStream() {
          @Override
          public void flush() {
            greeting.complete(toString(StandardCharsets.UTF_8));
          }
        };
    exit =
        CompletableFuture.supplyAsync(
            () -> weir.run(words, Sink.plain(output), Sink.plain(log), stop),
            work -> new Thread(work, "serve").start());
    String printed = greeting.orTimeout(3, TimeUnit.MINUTES).join();
    assertThat(printed).startsWith("{\"url\"");
    addresses = Json.read(printed, WebServer.Addresses.class);
  }

  /** Serves with both tokens. */
  public static Served start(Path project, String... flags) {
    return new Served(withTokens(project), flags);
  }

  public static Weir withTokens(Path project) {
    return new Weir(project, Map.of("WEIR_TOKEN", TOKEN, "WEIR_VIEWER_TOKEN", VIEWER_TOKEN));
  }

  /** The command line, in the same project. */
  public Weir weir() {
    return weir;
  }

  public String url() {
    return addresses.url();
  }

  /** Signs a browser in as an operator. */
  public String link() {
    return Objects.requireNonNullElse(addresses.link(), url() + "/?token=" + TOKEN);
  }

  public String viewerLink() {
    return url() + "/?token=" + VIEWER_TOKEN;
  }

  public Client stranger() {
    return new Client(url());
  }

  public Client operator() {
    return stranger().with("Authorization", "Bearer " + TOKEN);
  }

  public Client viewer() {
    return stranger().with("Authorization", "Bearer " + VIEWER_TOKEN);
  }

  /** Asks the API again and again until its answer is the one that is waited for. */
  public JsonNode await(String path, Predicate<JsonNode> condition) {
    Instant end = Instant.now().plus(Duration.ofMinutes(3));
    JsonNode answer = operator().get(path).json();
    while (!condition.test(answer)) {
      assertThat(Instant.now()).as(answer + log()).isBefore(end);
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
      answer = operator().get(path).json();
    }
    return answer;
  }

  /** What the server has written to standard error. */
  public String log() {
    return log.toString(StandardCharsets.UTF_8);
  }

  @Override
  public void close() {
    stop.request();
    assertThat(exit.orTimeout(3, TimeUnit.MINUTES).join()).as(log()).isZero();
    assertThat(log()).doesNotContain("This is a bug");
  }
}
