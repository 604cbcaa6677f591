package dev.weir.jinja.library;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Operator;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Tuple;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Python's date. */
record DateValue(LocalDate date) implements TemplateObject {
  /** The epoch day of the day before 0001-01-01, from which Python counts ordinals. */
  static final long ORDINAL_ZERO = -719_163;

  /** The date in the year, month and day arguments; those left out come from a base, if any. */
  static LocalDate read(Parameters parameters, @Nullable LocalDate base) {
    long year =
        base == null ? parameters.integer("year") : parameters.integer("year", base.getYear());
    long month =
        base == null
            ? parameters.integer("month")
            : parameters.integer("month", base.getMonthValue());
    long day =
        base == null ? parameters.integer("day") : parameters.integer("day", base.getDayOfMonth());
    return of(year, month, day);
  }

  static LocalDate of(long year, long month, long day) {
    LocalDate first = LocalDate.of(within("year", year, 1, 9999), within("month", month, 1, 12), 1);
    return first.withDayOfMonth(within("day", day, 1, first.lengthOfMonth()));
  }

  @CanIgnoreReturnValue
  static int within(String field, long value, int least, int most) {
    if (value < least || value > most) {
      throw new TemplateException(field + " must be in " + least + ".." + most + ", not " + value);
    }
    return (int) value;
  }

  @CanIgnoreReturnValue
  static LocalDate checked(LocalDate date) {
    within("year", date.getYear(), 1, 9999);
    return date;
  }

  /** The attributes that dates and datetimes share. */
  static @Nullable Object attributeOf(LocalDate date, String name) {
    long weekday = date.getDayOfWeek().getValue();
    return switch (name) {
      case "year" -> (long) date.getYear();
      case "month" -> (long) date.getMonthValue();
      case "day" -> (long) date.getDayOfMonth();
      case "weekday" -> (Callable) arguments -> arguments.none(name, weekday - 1);
      case "isoweekday" -> (Callable) arguments -> arguments.none(name, weekday);
      case "toordinal" ->
          (Callable) arguments -> arguments.none(name, date.toEpochDay() - ORDINAL_ZERO);
      case "isocalendar" ->
          (Callable)
              arguments ->
                  new Tuple(
                      List.of(
                          date.getLong(IsoFields.WEEK_BASED_YEAR),
                          date.getLong(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
                          weekday),
                      List.of("year", "week", "weekday"));
      default -> null;
    };
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "isoformat" -> (Callable) arguments -> arguments.none(name, str());
      case "replace" ->
          (Callable)
              arguments -> new DateValue(read(arguments.bind(name, "year", "month", "day"), date));
      case "strftime", "ctime" -> Strftime.method(name, this);
      default -> attributeOf(date, name);
    };
  }

  @Override
  public String format(String specification) {
    return new Strftime(date.atStartOfDay(), null).format(specification);
  }

  @Override
  public @Nullable Object operate(Operator operator, Object right) {
    if (right instanceof Delta delta
        && (operator == Operator.ADD || operator == Operator.SUBTRACT)) {
      return new DateValue(
          checked(date.plusDays(operator == Operator.ADD ? delta.days() : -delta.days())));
    }
    return right instanceof DateValue other && operator == Operator.SUBTRACT
        ? new Delta(Duration.ofDays(ChronoUnit.DAYS.between(other.date, date)))
        : null;
  }

  @Override
  public @Nullable Object operateOnRight(Operator operator, Object left) {
    return operator == Operator.ADD ? operate(operator, left) : null;
  }

  @Override
  public @Nullable Integer order(Object other) {
    return other instanceof DateValue value ? date.compareTo(value.date) : null;
  }

  @Override
  public String typeName() {
    return "datetime.date";
  }

  @Override
  public String str() {
    return date.toString();
  }

  @Override
  public String repr() {
    return typeName() + "(" + fields() + ")";
  }

  String fields() {
    return date.getYear() + ", " + date.getMonthValue() + ", " + date.getDayOfMonth();
  }
}
