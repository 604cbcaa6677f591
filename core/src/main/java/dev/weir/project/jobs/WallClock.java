package dev.weir.project.jobs;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Times that are set by the clock on a wall, turned into instants across the zone's changes. */
public abstract sealed class WallClock permits Cron, Windows {
  private final ZoneId zone;
  private final Changes changes;

  /** What becomes of the times that a change of the clocks skips or repeats. */
  enum Changes {
    /** They are skipped and repeated with it, which keeps the distance between times even. */
    FOLLOWED,
    /** Those that are skipped fall on the change itself, and none is repeated. */
    ONCE_EACH
  }

  WallClock(ZoneId zone, Changes changes) {
    this.zone = zone;
    this.changes = changes;
  }

  /** The first of the times that is later than one, on a clock that is never changed. */
  abstract LocalDateTime nextOnTheWall(LocalDateTime time);

  /** The first of the times that is later than an instant. */
  public Instant next(Instant time) {
    ZoneRules rules = zone.getRules();
    ZoneOffset offset = rules.getOffset(time);
    LocalDateTime wall = nextOnTheWall(LocalDateTime.ofInstant(time, offset));
    ZoneOffsetTransition change = rules.nextTransition(time);
    while (true) {
      if (change != null && !wall.toInstant(offset).isBefore(change.getInstant())) {
        if (changes == Changes.ONCE_EACH && wall.isBefore(change.getDateTimeAfter())) {
          return change.getInstant();
        }
        offset = change.getOffsetAfter();
        wall = nextOnTheWall(change.getDateTimeAfter().minusSeconds(1));
        change = rules.nextTransition(change.getInstant());
      } else if (changes == Changes.ONCE_EACH
          && !rules.getValidOffsets(wall).get(0).equals(offset)) {
        wall = nextOnTheWall(wall);
      } else {
        return wall.toInstant(offset);
      }
    }
  }

  /** The last of the times that is not later than an instant. */
  public Instant latest(Instant time) {
    Duration back = Duration.ofSeconds(1);
    while (next(time.minus(back)).isAfter(time)) {
      back = back.multipliedBy(2);
    }
    Instant found = next(time.minus(back));
    for (Instant later = next(found); !later.isAfter(time); later = next(later)) {
      found = later;
    }
    return found;
  }
}
