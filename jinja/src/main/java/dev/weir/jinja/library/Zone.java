package dev.weir.jinja.library;

import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * A tzinfo. As in pytz, it has one offset even if it stands for a region: the region's rules are
 * consulted only when a time is localized, normalized or moved into the zone.
 *
 * @param abbreviation what {@code %Z} prints
 * @param saving how much of the offset is daylight saving; null for a {@code datetime.timezone}
 */
record Zone(
    ZoneOffset offset, String abbreviation, @Nullable Duration saving, @Nullable ZoneId region)
    implements TemplateObject {
  static final Zone PYTZ_UTC = new Zone(ZoneOffset.UTC, "UTC", Duration.ZERO, null);

  static Zone fixed(ZoneOffset offset) {
    return new Zone(
        offset, offset.equals(ZoneOffset.UTC) ? "UTC" : "UTC" + offset.getId(), null, null);
  }

  /** A region before it is applied to a time; pytz then gives it its earliest offset. */
  static Zone of(ZoneId region) {
    if (region.getRules().isFixedOffset()) {
      return inRegion(region, Instant.EPOCH);
    }
    int minutes = Math.round(region.getRules().getOffset(Instant.MIN).getTotalSeconds() / 60f);
    return new Zone(ZoneOffset.ofTotalSeconds(minutes * 60), "LMT", Duration.ZERO, region);
  }

  private static Zone inRegion(ZoneId region, Instant instant) {
    ZoneRules rules = region.getRules();
    String name =
        TimeZone.getTimeZone(region)
            .getDisplayName(rules.isDaylightSavings(instant), TimeZone.SHORT, Locale.US);
    return new Zone(rules.getOffset(instant), name, rules.getDaylightSavings(instant), region);
  }

  /** The zone in an argument; null if it is None or was left out. */
  static @Nullable Zone in(Parameters parameters, String name) {
    return parameters.optional(name) == null
        ? null
        : parameters.get(name, Zone.class, "a time zone");
  }

  /** This zone as it is at an instant. */
  Zone at(Instant instant) {
    return region == null ? this : inRegion(region, instant);
  }

  /** What the tzinfo attribute or method of the given name is for a value in the given zone. */
  static @Nullable Object attributeIn(@Nullable Zone zone, String name) {
    return switch (name) {
      case "tzinfo" -> zone == null ? None.NONE : zone;
      case "utcoffset", "dst", "tzname" ->
          (Callable) arguments -> arguments.none(name, zone == null ? None.NONE : zone.fact(name));
      default -> null;
    };
  }

  private Object fact(String name) {
    return switch (name) {
      case "utcoffset" -> shift();
      case "dst" -> saving == null ? None.NONE : new Delta(saving);
      default -> abbreviation;
    };
  }

  private Delta shift() {
    return new Delta(Duration.ofSeconds(offset.getTotalSeconds()));
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "zone" -> saving == null ? null : str();
      case "localize" -> (Callable) arguments -> localize(arguments.bind(name, "dt", "is_dst"));
      case "normalize" ->
          (Callable)
              arguments ->
                  DateTimeValue.at(
                      DateTimeValue.in(arguments.bind(name, "dt"), "dt").instant(), this);
      case "utcoffset", "dst", "tzname" ->
          (Callable) arguments -> factAt(name, arguments.bind(name, "dt", "is_dst"));
      default -> null;
    };
  }

  private Object factAt(String name, Parameters parameters) {
    if (region == null) {
      return fact(name);
    } else if (parameters.get("dt") == None.NONE) {
      return None.NONE;
    }
    DateTimeValue moment = DateTimeValue.in(parameters, "dt");
    return (moment.zone() == null ? forLocal(moment.local(), parameters) : this).fact(name);
  }

  private DateTimeValue localize(Parameters parameters) {
    DateTimeValue moment = DateTimeValue.in(parameters, "dt");
    if (moment.zone() != null) {
      throw new TemplateException("localize() needs a datetime that has no time zone yet");
    }
    return new DateTimeValue(moment.local(), forLocal(moment.local(), parameters));
  }

  private Zone forLocal(LocalDateTime local, Parameters parameters) {
    if (region == null) {
      return this;
    }
    ZoneOffsetTransition change = region.getRules().getTransition(local);
    if (change == null) {
      return at(local.atZone(region).toInstant());
    } else if (parameters.given("is_dst") == None.NONE) {
      throw new TemplateException(
          new DateTimeValue(local, null).str()
              + (change.isGap() ? " does not exist in " : " occurs twice in ")
              + region);
    }
    boolean after = change.isGap() == parameters.flag("is_dst");
    return at(change.getInstant().minusSeconds(after ? 0 : 1));
  }

  @Override
  public String typeName() {
    return "tzinfo";
  }

  @Override
  public String str() {
    return region == null ? abbreviation : region.getId();
  }

  @Override
  public String repr() {
    if (region != null) {
      String sign = offset.getTotalSeconds() < 0 ? "" : "+";
      return "<DstTzInfo '"
          + region
          + "' "
          + abbreviation
          + sign
          + shift().str()
          + (Duration.ZERO.equals(saving) ? " STD>" : " DST>");
    } else if (saving != null) {
      return "<" + abbreviation + ">";
    }
    String name = equals(fixed(offset)) ? "" : ", " + Values.repr(abbreviation);
    return equals(fixed(ZoneOffset.UTC))
        ? "datetime.timezone.utc"
        : "datetime.timezone(" + shift().repr() + name + ")";
  }
}
