package dev.weir.jinja.library;

import dev.weir.jinja.builtin.Members;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Values;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Python's datetime module: its classes, which construct values, and their class methods. */
final class DateTimeModule implements TemplateObject {
  private static final Duration MAX_OFFSET = Duration.ofHours(18);

  private final Clock clock;

  DateTimeModule(Clock clock) {
    this.clock = clock;
  }

  @Override
  public String typeName() {
    return "module";
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "date" ->
          new Type(
              arguments ->
                  new DateValue(DateValue.read(arguments.bind(name, "year", "month", "day"), null)),
              this::ofDate);
      case "datetime" ->
          new Type(arguments -> DateTimeValue.construct(name, arguments, null), this::ofDateTime);
      case "time" ->
          new Type(
              arguments -> TimeValue.MIDNIGHT.replace(name, arguments), DateTimeModule::ofTime);
      case "timedelta" -> (Callable) Delta::construct;
      case "timezone" ->
          new Type(
              DateTimeModule::timeZone,
              member -> member.equals("utc") ? Zone.fixed(ZoneOffset.UTC) : null);
      case "tzinfo" ->
          (Callable)
              arguments -> {
                throw new TemplateException(
                    "tzinfo is abstract; use datetime.timezone or pytz.timezone");
              };
      default -> null;
    };
  }

  private @Nullable Object ofDateTime(String name) {
    return switch (name) {
      case "min" -> TimeValue.MIDNIGHT.on(DateValue.of(1, 1, 1));
      case "max" -> new DateTimeValue(DateValue.of(9999, 12, 31).atTime(LocalTime.MAX), null);
      case "now", "today", "utcnow" ->
          (Callable) arguments -> at(clock.instant(), Zone.in(arguments.bind(name, "tz"), "tz"));
      case "fromtimestamp", "utcfromtimestamp" ->
          (Callable) arguments -> fromTimestamp(arguments.bind(name, "timestamp", "tz"));
      case "fromordinal" ->
          (Callable) arguments -> fromOrdinal(arguments.bind(name, "ordinal").integer("ordinal"));
      case "fromisocalendar" ->
          (Callable) arguments -> fromWeek(arguments.bind(name, "year", "week", "day"));
      case "fromisoformat" ->
          (Callable) arguments -> IsoText.readDateTime(arguments.bind(name, "text").text("text"));
      case "strptime" ->
          (Callable) arguments -> Strptime.parse(arguments.bind(name, "text", "format"));
      case "combine" ->
          (Callable) arguments -> combine(arguments.bind(name, "date", "time", "tzinfo"));
      case "strftime", "isoformat", "date", "timestamp" -> unbound(name);
      default -> null;
    };
  }

  private @Nullable Object ofDate(String name) {
    return switch (name) {
      case "min" -> new DateValue(DateValue.of(1, 1, 1));
      case "max" -> new DateValue(DateValue.of(9999, 12, 31));
      case "fromisoformat" ->
          (Callable)
              arguments ->
                  new DateValue(IsoText.readDate(arguments.bind(name, "text").text("text")));
      case "today", "fromtimestamp", "fromordinal", "fromisocalendar" ->
          (Callable)
              arguments ->
                  ((DateTimeValue)
                          Values.callable(Objects.requireNonNull(ofDateTime(name))).call(arguments))
                      .date();
      case "strftime", "isoformat", "weekday", "isoweekday" -> unbound(name);
      default -> null;
    };
  }

  private static @Nullable Object ofTime(String name) {
    return switch (name) {
      case "min" -> TimeValue.MIDNIGHT;
      case "max" -> new TimeValue(LocalTime.MAX, null);
      case "fromisoformat" ->
          (Callable) arguments -> IsoText.readTime(arguments.bind(name, "text").text("text"));
      default -> null;
    };
  }

  /** A method called through its class, as in {@code datetime.strftime(moment, format)}. */
  private static Callable unbound(String name) {
    return arguments -> {
      Object self = arguments.positional().isEmpty() ? None.NONE : arguments.positional().get(0);
      return Values.callable(Members.attributeOnly(self, name)).call(arguments.skip(1));
    };
  }

  private static DateTimeValue at(Instant instant, @Nullable Zone zone) {
    return zone == null
        ? new DateTimeValue(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), null)
        : DateTimeValue.at(instant, zone);
  }

  private static DateTimeValue fromTimestamp(Parameters parameters) {
    Instant instant =
        Instant.EPOCH.plus(
            Delta.ofMicros(Numbers.exact(parameters.get("timestamp")).movePointRight(6))
                .duration());
    DateValue.checked(LocalDate.ofInstant(instant, ZoneOffset.UTC));
    return at(instant, Zone.in(parameters, "tz"));
  }

  private static DateTimeValue fromOrdinal(long ordinal) {
    return TimeValue.MIDNIGHT.on(
        LocalDate.ofEpochDay(
            DateValue.within("ordinal", ordinal, 1, 3_652_059) + DateValue.ORDINAL_ZERO));
  }

  private static DateTimeValue fromWeek(Parameters parameters) {
    return TimeValue.MIDNIGHT.on(
        IsoText.weekDate(
            parameters.integer("year"), parameters.integer("week"), parameters.integer("day")));
  }

  private static DateTimeValue combine(Parameters parameters) {
    DateValue date =
        parameters.get("date") instanceof DateTimeValue moment
            ? moment.date()
            : parameters.get("date", DateValue.class, "a date");
    TimeValue time = parameters.get("time", TimeValue.class, "a time");
    return new DateTimeValue(
        date.date().atTime(time.time()),
        parameters.given("tzinfo") == null ? time.zone() : Zone.in(parameters, "tzinfo"));
  }

  private static Zone timeZone(Arguments arguments) {
    Parameters parameters = arguments.bind("timezone", "offset", "name");
    Zone zone = fixedZone(parameters.get("offset", Delta.class, "a timedelta"));
    return new Zone(zone.offset(), parameters.text("name", zone.abbreviation()), null, null);
  }

  static Zone fixedZone(Delta offset) {
    if (offset.duration().abs().compareTo(MAX_OFFSET) > 0 || offset.duration().toNanosPart() != 0) {
      throw new TemplateException("an offset must be whole seconds, and at most 18 hours");
    }
    return Zone.fixed(ZoneOffset.ofTotalSeconds((int) offset.duration().toSeconds()));
  }

  private record Type(Callable constructor, Function<String, @Nullable Object> members)
      implements Callable {
    @Override
    public Object call(Arguments arguments) {
      return constructor.call(arguments);
    }

    @Override
    public @Nullable Object attribute(String name) {
      return members.apply(name);
    }

    @Override
    public String typeName() {
      return "type";
    }
  }
}
