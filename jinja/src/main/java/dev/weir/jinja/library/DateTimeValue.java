package dev.weir.jinja.library;

import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Operator;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Python's datetime. Where one that has no zone must be placed in time, it is taken as UTC. */
record DateTimeValue(LocalDateTime local, @Nullable Zone zone) implements TemplateObject {
  DateTimeValue {
    local = local.truncatedTo(ChronoUnit.MICROS);
  }

  static DateTimeValue at(Instant instant, Zone zone) {
    Zone then = zone.at(instant);
    return new DateTimeValue(LocalDateTime.ofInstant(instant, then.offset()), then);
  }

  static DateTimeValue in(Parameters parameters, String name) {
    return parameters.get(name, DateTimeValue.class, "a datetime");
  }

  /** A datetime from arguments; fields that are left out come from a base, if there is one. */
  static DateTimeValue construct(
      String function, Arguments arguments, @Nullable DateTimeValue base) {
    Parameters parameters =
        arguments.bind(
            function, "year", "month", "day", "hour", "minute", "second", "microsecond", "tzinfo");
    LocalDate date = DateValue.read(parameters, base == null ? null : base.local.toLocalDate());
    return (base == null ? TimeValue.MIDNIGHT : base.time()).with(parameters).on(date);
  }

  Instant instant() {
    return local.toInstant(zone == null ? ZoneOffset.UTC : zone.offset());
  }

  DateValue date() {
    return new DateValue(local.toLocalDate());
  }

  private TimeValue time() {
    return new TimeValue(local.toLocalTime(), zone);
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "date" -> (Callable) arguments -> arguments.none(name, date());
      case "time" ->
          (Callable) arguments -> arguments.none(name, new TimeValue(local.toLocalTime(), null));
      case "timetz" -> (Callable) arguments -> arguments.none(name, time());
      case "timestamp" ->
          (Callable)
              arguments ->
                  arguments.none(
                      name, new Delta(Duration.between(Instant.EPOCH, instant())).totalSeconds());
      case "astimezone" ->
          (Callable)
              arguments ->
                  at(
                      instant(),
                      Objects.requireNonNullElse(
                          Zone.in(arguments.bind(name, "tz"), "tz"), Zone.fixed(ZoneOffset.UTC)));
      case "replace" -> (Callable) arguments -> construct(name, arguments, this);
      case "isoformat" -> (Callable) arguments -> iso(arguments.bind(name, "sep", "timespec"));
      case "strftime", "ctime" -> Strftime.method(name, this);
      default -> {
        Object ofDate = DateValue.attributeOf(local.toLocalDate(), name);
        yield ofDate != null ? ofDate : time().attribute(name);
      }
    };
  }

  private String iso(Parameters parameters) {
    return date().str()
        + parameters.text("sep", "T")
        + time().iso(parameters.text("timespec", "auto"));
  }

  @Override
  public String format(String specification) {
    return new Strftime(local, zone).format(specification);
  }

  @Override
  public @Nullable Object operate(Operator operator, Object right) {
    if (right instanceof Delta delta
        && (operator == Operator.ADD || operator == Operator.SUBTRACT)) {
      LocalDateTime moved =
          operator == Operator.ADD ? local.plus(delta.duration()) : local.minus(delta.duration());
      return new DateTimeValue(
          DateValue.checked(moved.toLocalDate()).atTime(moved.toLocalTime()), zone);
    }
    return right instanceof DateTimeValue other && operator == Operator.SUBTRACT
        ? new Delta(Duration.between(comparable(other), instant()))
        : null;
  }

  @Override
  public @Nullable Object operateOnRight(Operator operator, Object left) {
    return operator == Operator.ADD ? operate(operator, left) : null;
  }

  private Instant comparable(DateTimeValue other) {
    if ((zone == null) != (other.zone == null)) {
      throw new TemplateException("cannot mix a time that has a time zone with one that has none");
    }
    return other.instant();
  }

  @Override
  public @Nullable Integer order(Object other) {
    return other instanceof DateTimeValue value ? instant().compareTo(comparable(value)) : null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DateTimeValue value
        && (zone == null) == (value.zone == null)
        && instant().equals(value.instant());
  }

  @Override
  public int hashCode() {
    return instant().hashCode();
  }

  @Override
  public String typeName() {
    return "datetime.datetime";
  }

  @Override
  public String str() {
    return date().str() + " " + time().str();
  }

  @Override
  public String repr() {
    return typeName() + "(" + date().fields() + ", " + time().fields() + ")";
  }
}
