package dev.weir.jinja.builtin;

import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Sizes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** The digits of a float or Decimal under a format specification, without sign or padding. */
final class RealDigits {
  private final String type;
  private final int precision;
  private final boolean alternate;

  RealDigits(FormatSpecification specification) {
    this.type = specification.type().toLowerCase(Locale.ROOT);
    this.precision = specification.precision();
    this.alternate = specification.alternate();
    Sizes.checkBits(precision);
  }

  String of(Object value) {
    if (type.equals("%")) {
      return digits(
              value instanceof BigDecimal decimal
                  ? decimal.scaleByPowerOfTen(2)
                  : (Object) (Numbers.toDouble(value) * 100))
          + "%";
    }
    return digits(value);
  }

  private String digits(Object value) {
    if (value instanceof Double real
        && (!Double.isFinite(real) || (type.isEmpty() && precision < 0))) {
      String shortest = Numbers.repr(Math.abs(real));
      return alternate && !shortest.contains(".") ? shortest.replace("e", ".e") : shortest;
    }
    BigDecimal size = Numbers.exact(value).abs();
    if (value instanceof BigDecimal) {
      return decimal(size);
    }
    int places = precision < 0 ? 6 : precision;
    return switch (type) {
      case "f", "%" -> fixed(size, places);
      case "e" -> scientific(size, places);
      default -> general(size, Math.max(places, 1));
    };
  }

  /** A Decimal keeps its own digits unless a precision is given, and its exponent is not padded. */
  private String decimal(BigDecimal size) {
    return switch (type) {
      case "f", "%" -> fixed(size, precision < 0 ? Math.max(size.scale(), 0) : precision);
      case "e" ->
          scientific(size, precision < 0 ? size.precision() - 1 : precision)
              .replaceFirst("(e[-+])0", "$1");
      default -> {
        String text = (precision < 0 ? size : round(size, Math.max(precision, 1))).toString();
        yield type.isEmpty() ? text : text.toLowerCase(Locale.ROOT);
      }
    };
  }

  private String fixed(BigDecimal size, int places) {
    return size.setScale(places, RoundingMode.HALF_EVEN).toPlainString()
        + (alternate && places == 0 ? "." : "");
  }

  private String scientific(BigDecimal size, int places) {
    int exponent = exponent(size, places + 1);
    return fixed(size.scaleByPowerOfTen(-exponent), places) + Numbers.exponent(exponent);
  }

  private String general(BigDecimal size, int significant) {
    int exponent = exponent(size, significant);
    // With no type, a whole number keeps its ".0", which takes the place of one digit.
    boolean plain = exponent >= -4 && exponent < (type.isEmpty() ? significant - 1 : significant);
    String digits =
        plain
            ? fixed(size, significant - 1 - exponent)
            : fixed(size.scaleByPowerOfTen(-exponent), significant - 1);
    if (!alternate) {
      digits = new BigDecimal(digits).stripTrailingZeros().toPlainString();
    }
    return digits
        + (!plain
            ? Numbers.exponent(exponent)
            : type.isEmpty() && !digits.contains(".") ? ".0" : "");
  }

  private static int exponent(BigDecimal size, int significant) {
    BigDecimal rounded = round(size, significant);
    return rounded.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
  }

  private static BigDecimal round(BigDecimal size, int significant) {
    return size.round(new MathContext(significant, RoundingMode.HALF_EVEN));
  }
}
