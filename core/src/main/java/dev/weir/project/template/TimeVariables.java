package dev.weir.project.template;

import dev.weir.base.Slot;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The variables by which templates learn what time a run is for. */
public final class TimeVariables {
  private static final String FORM = "uuuu-MM-dd HH:mm:ssxxx";

  private TimeVariables() {}

  /**
   * Times have the zone's offset. So as a {@code timestamptz} they are the right instant, and as a
   * {@code timestamp} or a {@code date} what the zone's clocks showed.
   */
  public static Map<String, String> of(Slot slot, ZoneId zone) {
    DateTimeFormatter form = DateTimeFormatter.ofPattern(FORM, Locale.ROOT).withZone(zone);
    Map<String, String> values = new LinkedHashMap<>();
    values.put("run_date", LocalDate.ofInstant(slot.start(), zone).toString());
    values.put("run_time", form.format(slot.start()));
    if (slot.isWindow()) {
      values.put("window_start", form.format(slot.start()));
      values.put("window_end", form.format(slot.end()));
    }
    return values;
  }

  /** A value of the right form, with which a project parses where a command has no such time. */
  public static Optional<String> standIn(String name) {
    return Optional.ofNullable(
        switch (name) {
          case "run_date" -> "2001-01-01";
          case "run_time", "window_start" -> "2001-01-01 00:00:00+00:00";
          case "window_end" -> "2001-01-02 00:00:00+00:00";
          default -> null;
        });
  }

  /** How such a variable gets its value. */
  public static String hint(String name) {
    return name.startsWith("window")
        ? "A job with windows sets it, and so do `weir backfill` and --for START/END."
        : "Every job sets it, and so does --for DATE.";
  }
}
