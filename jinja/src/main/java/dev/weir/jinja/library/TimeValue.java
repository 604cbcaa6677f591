package dev.weir.jinja.library;

import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateObject;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Python's time. */
record TimeValue(LocalTime time, @Nullable Zone zone) implements TemplateObject {
  static final TimeValue MIDNIGHT = new TimeValue(LocalTime.MIDNIGHT, null);

  TimeValue {
    time = time.truncatedTo(ChronoUnit.MICROS);
  }

  static LocalTime of(long hour, long minute, long second, long microsecond) {
    return LocalTime.of(
        DateValue.within("hour", hour, 0, 23),
        DateValue.within("minute", minute, 0, 59),
        DateValue.within("second", second, 0, 59),
        DateValue.within("microsecond", microsecond, 0, 999_999) * 1000);
  }

  /** This time with the fields that the arguments give. */
  TimeValue with(Parameters parameters) {
    return new TimeValue(
        of(
            parameters.integer("hour", time.getHour()),
            parameters.integer("minute", time.getMinute()),
            parameters.integer("second", time.getSecond()),
            parameters.integer("microsecond", microsecond())),
        parameters.given("tzinfo") == null ? zone : Zone.in(parameters, "tzinfo"));
  }

  TimeValue replace(String function, Arguments arguments) {
    return with(arguments.bind(function, "hour", "minute", "second", "microsecond", "tzinfo"));
  }

  private long microsecond() {
    return time.getLong(ChronoField.MICRO_OF_SECOND);
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "hour" -> (long) time.getHour();
      case "minute" -> (long) time.getMinute();
      case "second" -> (long) time.getSecond();
      case "microsecond" -> microsecond();
      case "isoformat" ->
          (Callable) arguments -> iso(arguments.bind(name, "timespec").text("timespec", "auto"));
      case "replace" -> (Callable) arguments -> replace(name, arguments);
      case "strftime" -> Strftime.method(name, this);
      default -> Zone.attributeIn(zone, name);
    };
  }

  String iso(String precision) {
    return IsoText.time(time, precision) + (zone == null ? "" : IsoText.offset(zone.offset()));
  }

  DateTimeValue on(LocalDate date) {
    return new DateTimeValue(date.atTime(time), zone);
  }

  @Override
  public String format(String specification) {
    return on(LocalDate.of(1900, 1, 1)).format(specification);
  }

  @Override
  public @Nullable Integer order(Object other) {
    return other instanceof TimeValue value
        ? on(LocalDate.EPOCH).order(value.on(LocalDate.EPOCH))
        : null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TimeValue value
        && on(LocalDate.EPOCH).equals(value.on(LocalDate.EPOCH));
  }

  @Override
  public int hashCode() {
    return on(LocalDate.EPOCH).hashCode();
  }

  @Override
  public String typeName() {
    return "datetime.time";
  }

  @Override
  public String str() {
    return iso("auto");
  }

  @Override
  public String repr() {
    return typeName() + "(" + fields() + ")";
  }

  String fields() {
    return time.getHour()
        + ", "
        + time.getMinute()
        + (time.getSecond() > 0 || microsecond() > 0 ? ", " + time.getSecond() : "")
        + (microsecond() > 0 ? ", " + microsecond() : "")
        + (zone == null ? "" : ", tzinfo=" + zone.repr());
  }
}
