package dev.weir.project.manifest;

import dev.weir.project.yaml.Yaml;
import java.time.Duration;
import java.util.Optional;

/**
 * How old a source's newest row may be.
 *
 * @param loadedAtField a column or expression
 * @param loadedAtQuery a template, not yet rendered. It is never present beside the field
 */
public record Freshness(
    Optional<Age> warnAfter,
    Optional<Age> errorAfter,
    Optional<String> filter,
    Optional<String> loadedAtField,
    Optional<Yaml> loadedAtQuery) {
  /** A limit, as it was written. */
  public record Age(long count, Period period) {
    public Duration duration() {
      return switch (period) {
        case MINUTE -> Duration.ofMinutes(count);
        case HOUR -> Duration.ofHours(count);
        case DAY -> Duration.ofDays(count);
      };
    }
  }

  /** The unit of a limit. */
  public enum Period {
    MINUTE,
    HOUR,
    DAY
  }

  /** Whether {@code source freshness} has anything to check. */
  public boolean hasLimit() {
    return warnAfter.isPresent() || errorAfter.isPresent();
  }
}
