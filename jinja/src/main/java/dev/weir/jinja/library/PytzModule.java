package dev.weir.jinja.library;

import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Values;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The pytz package, on the zone rules of the Java runtime. */
final class PytzModule implements TemplateObject {
  @Override
  public String typeName() {
    return "module";
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "utc", "UTC" -> Zone.PYTZ_UTC;
      case "timezone" -> (Callable) arguments -> zone(arguments.bind(name, "zone").text("zone"));
      case "FixedOffset" ->
          (Callable)
              arguments ->
                  DateTimeModule.fixedZone(
                      Delta.construct(
                          Arguments.of(
                              List.of(), Map.of("minutes", arguments.only(name, "offset")))));
      case "all_timezones" -> new ArrayList<>(new TreeSet<>(ZoneId.getAvailableZoneIds()));
      default -> null;
    };
  }

  private static Zone zone(String name) {
    if (name.equalsIgnoreCase("UTC")) {
      return Zone.PYTZ_UTC;
    }
    // Java leaves these three fixed zones out of its list.
    int hours = List.of("EST", "MST", "HST").indexOf(name);
    if (hours >= 0) {
      return new Zone(
          ZoneOffset.ofHours(List.of(-5, -7, -10).get(hours)), name, Duration.ZERO, null);
    }
    for (String known : ZoneId.getAvailableZoneIds()) {
      if (known.equalsIgnoreCase(name)) {
        return Zone.of(ZoneId.of(known));
      }
    }
    throw new TemplateException(
        "unknown time zone " + Values.repr(name) + "; use a name such as 'Europe/Paris'");
  }
}
