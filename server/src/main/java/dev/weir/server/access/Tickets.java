package dev.weir.server.access;

import dev.weir.base.Digest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Values that a browser can claim for a while by a random cookie. Thread-safe. */
final class Tickets<T> {
  /** Past this many, the oldest gives way. */
  private static final int MOST = 10_000;

  private final Clock clock;
  private final Duration life;

  /** By the digest of each ticket, so that the time of a look-up tells nothing of a real one. */
  private final Map<String, Issued<T>> issued = new LinkedHashMap<>();

  private record Issued<T>(T value, Instant end) {}

  Tickets(Clock clock, Duration life) {
    this.clock = clock;
    this.life = life;
  }

  Duration life() {
    return life;
  }

  synchronized String issue(T value) {
    if (issued.size() == MOST) {
      issued.remove(issued.keySet().iterator().next());
    }
    String ticket = Tokens.random();
    issued.put(digest(ticket), new Issued<>(value, clock.instant().plus(life)));
    return ticket;
  }

  synchronized Optional<T> find(String ticket) {
    return Optional.ofNullable(issued.get(digest(ticket)))
        .filter(entry -> clock.instant().isBefore(entry.end()))
        .map(Issued::value);
  }

  synchronized void revoke(String ticket) {
    issued.remove(digest(ticket));
  }

  private static String digest(String ticket) {
    return Digest.of(List.of(ticket));
  }
}
