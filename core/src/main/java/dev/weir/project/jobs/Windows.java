package dev.weir.project.jobs;

import dev.weir.base.Age;
import dev.weir.base.Slot;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Optional;

/** Tiles time: each window begins where the one before it ends. */
public final class Windows extends WallClock {
  /** A Monday and the first of a year, so that weeks and quarters begin where people expect. */
  private static final LocalDateTime USUAL_ANCHOR = LocalDateTime.of(2001, 1, 1, 0, 0);

  private static final long HOUR_SECONDS = 3600;

  private final Age length;
  private final LocalDateTime anchor;

  /**
   * @param anchor where one of the windows begins
   */
  public Windows(Age length, ZoneId zone, Optional<LocalDateTime> anchor) {
    super(
        zone,
        HOUR_SECONDS % length.roughly().toSeconds() == 0 ? Changes.FOLLOWED : Changes.ONCE_EACH);
    this.length = length;
    this.anchor = anchor.orElse(USUAL_ANCHOR).withNano(0);
  }

  public Age length() {
    return length;
  }

  /** The window in which an instant lies. */
  public Slot around(Instant time) {
    return new Slot(latest(time), next(time));
  }

  /** The newest window that has ended by an instant. */
  public Slot lastEnded(Instant time) {
    return around(latest(time).minusMillis(1));
  }

  /** Counted from the anchor, so that a short month does not shift the months after it. */
  @Override
  LocalDateTime nextOnTheWall(LocalDateTime time) {
    long index = Math.floorDiv(length.unit().between(anchor, time), length.count()) - 1;
    while (!edge(index).isAfter(time)) {
      index++;
    }
    return edge(index);
  }

  private LocalDateTime edge(long index) {
    return anchor.plus(index * length.count(), length.unit());
  }
}
