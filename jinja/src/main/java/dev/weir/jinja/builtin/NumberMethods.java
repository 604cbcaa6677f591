package dev.weir.jinja.builtin;

import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Numbers;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The attributes of int, float and Decimal that templates have a use for. */
final class NumberMethods {
  private NumberMethods() {}

  static @Nullable Object attribute(Object number, String name) {
    return switch (name) {
      case "real" -> number;
      case "imag" -> number instanceof Double ? (Object) 0.0 : (Object) 0L;
      case "is_integer" ->
          (Callable)
              arguments ->
                  arguments.none(
                      name,
                      Numbers.isFinite(number)
                          && Numbers.exact(number).stripTrailingZeros().scale() <= 0);
      case "bit_length" ->
          Numbers.isInteger(number)
              ? (Callable)
                  arguments -> arguments.none(name, (long) Numbers.whole(number).abs().bitLength())
              : null;
      case "normalize" ->
          number instanceof BigDecimal decimal
              ? (Callable) arguments -> arguments.none(name, decimal.stripTrailingZeros())
              : null;
      default -> null;
    };
  }
}
