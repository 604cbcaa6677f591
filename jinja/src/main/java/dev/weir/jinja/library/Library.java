package dev.weir.jinja.library;

import dev.weir.jinja.builtin.Bytes;
import dev.weir.jinja.value.ValueSet;
import dev.weir.jinja.value.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings Java's dates and times into templates, and has Python's {@code zip} and {@code set}. */
public final class Library {
  private Library() {}

  /**
   * As {@link Values#from(Object)}, and also for the values of {@code java.time} and byte arrays.
   * Times are cut to microseconds. A value of any other class, such as a UUID, becomes its text.
   */
  public static Object from(@Nullable Object plain) {
    return Values.from(plain, Library::convert);
  }

  private static Object convert(Object plain) {
    if (plain instanceof LocalDate date) {
      return new DateValue(date);
    } else if (plain instanceof LocalDateTime local) {
      return new DateTimeValue(local, null);
    } else if (plain instanceof LocalTime time) {
      return new TimeValue(time, null);
    } else if (plain instanceof Instant instant) {
      return DateTimeValue.at(instant, Zone.PYTZ_UTC);
    } else if (plain instanceof OffsetDateTime moment) {
      return new DateTimeValue(moment.toLocalDateTime(), Zone.fixed(moment.getOffset()));
    } else if (plain instanceof ZonedDateTime moment) {
      return convert(moment.toOffsetDateTime());
    } else if (plain instanceof OffsetTime time) {
      return new TimeValue(time.toLocalTime(), Zone.fixed(time.getOffset()));
    } else if (plain instanceof Duration duration) {
      return new Delta(duration.truncatedTo(ChronoUnit.MICROS));
    }
    return plain instanceof byte[] bytes ? Bytes.of(bytes) : plain.toString();
  }

  /** Python's {@code zip}. It fails at once on a value that is not {@link Values#isIterable}. */
  public static Object zip(List<Object> iterables) {
    return Itertools.zip(iterables, null);
  }

  /** Python's {@code set}. It fails on a value that is not iterable or holds a list or dict. */
  public static Object set(Object iterable) {
    return new ValueSet(Values.list(iterable));
  }
}
