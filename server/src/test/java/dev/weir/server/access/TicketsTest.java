package dev.weir.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TicketsTest {
  private final AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
  private final InstantSource time = now::get;
  private final Tickets<String> tickets =
      new Tickets<>(time.withZone(ZoneOffset.UTC), Duration.ofHours(12));

  @Test
  void aTicketLapses() {
    String ticket = tickets.issue("ann");
    now.set(Instant.EPOCH.plus(Duration.ofHours(12)).minusSeconds(1));
    assertThat(tickets.find(ticket)).contains("ann");
    now.set(now.get().plusSeconds(1));
    assertThat(tickets.find(ticket)).isEmpty();
  }

  @Test
  void theOldestGivesWay() {
    List<String> issued = Stream.generate(() -> tickets.issue("ann")).limit(10_001).toList();
    assertThat(tickets.find(issued.get(0))).isEmpty();
    assertThat(tickets.find(issued.get(1))).isPresent();
  }
}
