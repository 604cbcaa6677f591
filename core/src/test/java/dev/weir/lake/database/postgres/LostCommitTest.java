package dev.weir.lake.database.postgres;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.lake.TestCatalog;
import dev.weir.lake.database.Database;
import dev.weir.lake.database.StoredFormat;
import dev.weir.load.Relay;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LostCommitTest {
  @Test
  void aCommitWhoseFateCannotBeLearnedInTimeIsSaidToBeUnknown() throws IOException {
    String uri = TestCatalog.POSTGRESQL.create() + "&sslmode=disable";
    int port = URI.create(uri.substring("jdbc:".length())).getPort();
    try (Relay relay = new Relay(port)) {
      PostgresUrl url =
          (PostgresUrl) PostgresUrl.of(uri.replace(":" + port, ":" + relay.port()), Map.of());
      try (Database database =
          new Database(new PostgresBackend(new PostgresSession(url), Duration.ZERO))) {
        StoredFormat.migrate(database);
        relay.at("C\0\0\0\013COMMIT", () -> false);
        assertThatThrownBy(() -> database.execute("DELETE FROM weir_claims"))
            .hasMessageContaining("whether that took effect is unknown");
      }
    }
  }
}
