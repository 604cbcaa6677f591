package dev.weir.jinja.library;

import dev.weir.jinja.builtin.Arithmetic;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Operator;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Python's timedelta: a whole number of microseconds. */
record Delta(Duration duration) implements TemplateObject {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final BigDecimal MAX_MICROS = new BigDecimal("86400e15");

  static Delta construct(Arguments arguments) {
    String[] units = {
      "days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks"
    };
    long[] micros = {
      86_400_000_000L, 1_000_000, 1, 1_000, 60_000_000, 3_600_000_000L, 604_800_000_000L
    };
    Parameters parameters = arguments.bind("timedelta", units);
    BigDecimal total = BigDecimal.ZERO;
    for (int index = 0; index < units.length; index++) {
      total =
          total.add(
              Numbers.exact(parameters.get(units[index], 0L))
                  .multiply(BigDecimal.valueOf(micros[index])));
    }
    return ofMicros(total);
  }

  static Delta ofMicros(BigDecimal micros) {
    if (micros.abs().compareTo(MAX_MICROS) >= 0) {
      throw new TemplateException("a timedelta may be at most 999999999 days");
    }
    BigInteger[] parts =
        micros
            .setScale(0, RoundingMode.HALF_EVEN)
            .toBigInteger()
            .divideAndRemainder(BigInteger.valueOf(MICROS_PER_SECOND));
    return new Delta(Duration.ofSeconds(parts[0].longValue(), parts[1].longValue() * 1000));
  }

  long days() {
    return Math.floorDiv(duration.toSeconds(), SECONDS_PER_DAY);
  }

  private long seconds() {
    return Math.floorMod(duration.toSeconds(), SECONDS_PER_DAY);
  }

  private long microseconds() {
    return duration.toNanosPart() / 1000;
  }

  private Object micros() {
    return Numbers.narrow(
        BigInteger.valueOf(duration.toSeconds())
            .multiply(BigInteger.valueOf(MICROS_PER_SECOND))
            .add(BigInteger.valueOf(microseconds())));
  }

  Object totalSeconds() {
    return Arithmetic.apply(Operator.DIVIDE, micros(), MICROS_PER_SECOND);
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "days" -> days();
      case "seconds" -> seconds();
      case "microseconds" -> microseconds();
      case "total_seconds" -> (Callable) arguments -> arguments.none(name, totalSeconds());
      default -> null;
    };
  }

  @Override
  public @Nullable Object operate(Operator operator, Object right) {
    if (right instanceof Delta other) {
      return switch (operator) {
        case ADD, SUBTRACT, MODULO ->
            ofMicros(Numbers.exact(Arithmetic.apply(operator, micros(), other.micros())));
        case DIVIDE, FLOOR_DIVIDE -> Arithmetic.apply(operator, micros(), other.micros());
        default -> null;
      };
    } else if (!Numbers.isNumber(right)) {
      return null;
    }
    BigDecimal micros = Numbers.exact(micros());
    return switch (operator) {
      case MULTIPLY -> ofMicros(micros.multiply(Numbers.exact(right)));
      case DIVIDE -> {
        if (!Values.truthy(right)) {
          throw new TemplateException("division by zero");
        }
        yield ofMicros(micros.divide(Numbers.exact(right), 0, RoundingMode.HALF_EVEN));
      }
      case FLOOR_DIVIDE ->
          Numbers.isInteger(right)
              ? ofMicros(Numbers.exact(Arithmetic.apply(operator, micros(), right)))
              : null;
      default -> null;
    };
  }

  @Override
  public @Nullable Object operateOnRight(Operator operator, Object left) {

    return operator == Operator.MULTIPLY ? operate(operator, left) : null;
  }

  @Override
  public Delta negate() {
    return new Delta(duration.negated());
  }

  @Override
  public @Nullable Integer order(Object other) {
    return other instanceof Delta delta ? duration.compareTo(delta.duration) : null;
  }

  @Override
  public boolean truthy() {
    return !duration.isZero();
  }

  @Override
  public String typeName() {
    return "datetime.timedelta";
  }

  @Override
  public String str() {
    String clock =
        IsoText.time(LocalTime.ofSecondOfDay(seconds()).withNano(duration.toNanosPart()), "auto");
    String days = days() == 0 ? "" : days() + (Math.abs(days()) == 1 ? " day, " : " days, ");
    return days + clock.substring(clock.startsWith("0") ? 1 : 0);
  }

  @Override
  public String repr() {
    StringJoiner parts = new StringJoiner(", ").setEmptyValue("0");
    for (String unit : List.of("days", "seconds", "microseconds")) {
      Object amount = attribute(unit);
      if (amount != null && Values.truthy(amount)) {
        parts.add(unit + "=" + amount);
      }
    }
    return typeName() + "(" + parts + ")";
  }
}
