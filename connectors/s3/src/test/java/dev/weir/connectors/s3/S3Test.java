package dev.weir.connectors.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.load.Harbour;
import dev.weir.load.ObjectStoreContract;
import dev.weir.load.Relay;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class S3Test extends ObjectStoreContract {
  private static SeaweedServer server;
  private static Relay relay;

  @BeforeAll
  static void start(@TempDir Path data) throws IOException, InterruptedException {
    server = new SeaweedServer(data);
    relay = new Relay(URI.create(server.endpoint()).getPort());
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
    relay.close();
  }

  @Override
  protected String root() {
    return "s3://landing/";
  }

  @Override
  protected String settings(String key) {
    return "endpoint: 'http://127.0.0.1:%d', region: us-east-1, access_key_id: %s, secret_access_key: '%s'"
        .formatted(relay.port(), SeaweedServer.KEY_ID, key);
  }

  @Override
  protected String key() {
    return SeaweedServer.KEY;
  }

  @Override
  protected Relay relay() {
    return relay;
  }

  @Override
  protected void put(String key, byte[] content) {
    server.put(key, content);
  }

  @Test
  void followsAListingPastItsFirstPage() throws IOException {
    IntStream.range(0, 1000).parallel().forEach(number -> put("a" + number + ".md", ""));
    put("z.csv", "n\n1\n");
    relay.requests();
    try (Harbour harbour = new Harbour()) {
      assertThat(harbour.dock().result("from: " + from())).isEqualTo("1");
    }
    assertThat(relay.requests()).anyMatch(request -> request.contains("continuation-token"));
  }
}
