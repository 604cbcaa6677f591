package dev.weir.jinja.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Python's numbers: their kinds, conversions, reading and printing. A bool counts as an integer.
 */
public final class Numbers {
  private Numbers() {}

  public static boolean isNumber(Object value) {
    return value instanceof Number || value instanceof Boolean;
  }

  public static boolean isInteger(Object value) {
    return value instanceof Long || value instanceof BigInteger || value instanceof Boolean;
  }

  public static boolean isFinite(Object number) {
    return !(number instanceof Double real) || Double.isFinite(real);
  }

  /** The template value of an integer. */
  public static Object narrow(BigInteger integer) {
    Sizes.checkBits(integer.bitLength());
    return integer.bitLength() < Long.SIZE ? (Object) integer.longValue() : integer;
  }

  /** The exact value of a finite number. */
  public static BigDecimal exact(Object number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    } else if (number instanceof Long integer) {
      return BigDecimal.valueOf(integer);
    } else if (number instanceof BigInteger integer) {
      return new BigDecimal(integer);
    } else if (number instanceof Boolean flag) {
      return flag ? BigDecimal.ONE : BigDecimal.ZERO;
    } else if (number instanceof Double real && Double.isFinite(real)) {
      return new BigDecimal(real);
    } else if (number instanceof Undefined undefined) {
      throw undefined.failure();
    }
    throw new TemplateException(
        number instanceof Double
            ? "a finite number is required, not " + Values.str(number)
            : "a number is required, not " + Values.typeName(number));
  }

  /** The whole part of a finite number. */
  public static BigInteger whole(Object number) {
    return exact(number).toBigInteger();
  }

  public static double toDouble(Object number) {
    if (number instanceof Double || number instanceof Long) {
      return ((Number) number).doubleValue();
    }
    // BigDecimal.doubleValue does not always round to the nearest double before Java 21.
    double real = Double.parseDouble(exact(number).toString());
    if (Double.isInfinite(real)) {
      throw new TemplateException("number too large to convert to float");
    }
    return real;
  }

  /** Python's {@code -value}. */
  public static Object negate(Object value) {
    if (value instanceof Double real) {
      return -real;
    } else if (value instanceof BigDecimal decimal) {
      return decimal.negate();
    }
    Object negated = value instanceof TemplateObject object ? object.negate() : null;
    return negated != null ? negated : narrow(whole(value).negate());
  }

  /** Whether a float is below zero, or is the zero with a minus sign. */
  public static boolean hasMinus(double real) {
    return Double.compare(real, 0.0) < 0;
  }

  /** The fewest digits that read back as the same float, laid out as Python does. */
  public static String repr(double real) {
    if (Double.isNaN(real)) {
      return "nan";
    }
    String sign = hasMinus(real) ? "-" : "";
    double size = Math.abs(real);
    if (Double.isInfinite(size)) {
      return sign + "inf";
    }
    BigDecimal digits = shortest(size);
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent < -4 || exponent >= 16) {
      return sign
          + digits.movePointLeft(exponent).stripTrailingZeros().toPlainString()
          + exponent(exponent);
    }
    return sign + digits.toPlainString() + (digits.scale() > 0 ? "" : ".0");
  }

  /** A power of ten as it ends a printed float, such as {@code e-07}. */
  public static String exponent(int power) {
    return (power < 0 ? "e-" : "e+") + (Math.abs(power) < 10 ? "0" : "") + Math.abs(power);
  }

  // Double.toString may give more digits than needed before Java 19.
  private static BigDecimal shortest(double size) {
    BigDecimal exact = new BigDecimal(size);
    for (int precision = size < Double.MIN_NORMAL ? 1 : 15; ; precision++) {
      BigDecimal rounded = exact.round(new MathContext(precision, RoundingMode.HALF_EVEN));
      if (Double.parseDouble(rounded.toString()) == size) {
        return rounded.stripTrailingZeros();
      }
    }
  }

  /** Python's {@code int(text, base)}, where base 0 goes by the prefix; null if it would fail. */
  public static @Nullable Object parseInteger(String text, int base) {
    String signed = Text.strip(text).toLowerCase(Locale.ROOT);
    String digits = unsigned(signed);
    int prefixed =
        digits.startsWith("0x")
            ? 16
            : digits.startsWith("0o") ? 8 : digits.startsWith("0b") ? 2 : 0;
    int radix = base != 0 ? base : prefixed != 0 ? prefixed : 10;
    if (prefixed == radix) {
      digits = digits.substring(digits.startsWith("_", 2) ? 3 : 2);
    }
    if (digits.isEmpty() || digitsEnd(digits, 0, radix) < digits.length()) {
      return null;
    }
    Sizes.checkBits(digits.length());
    digits = (signed.startsWith("-") ? "-" : "") + digits.replace("_", "");
    return digits.length() < 12
        ? Long.valueOf(digits, radix)
        : narrow(new BigInteger(digits, radix));
  }

  /** Python's {@code float(text)}; null if it would fail. */
  public static @Nullable Double parseFloat(String text) {
    String signed = Text.strip(text).toLowerCase(Locale.ROOT);
    String digits = unsigned(signed);
    if (digits.equals("nan")) {
      return Double.NaN;
    } else if (digits.equals("inf") || digits.equals("infinity")) {
      return signed.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    int point = digitsEnd(digits, 0, 10);
    int end = digits.startsWith(".", point) ? digitsEnd(digits, point + 1, 10) : point;
    if ((point == 0 && end <= 1) || exponentEnd(digits, end) < digits.length()) {
      return null;
    }
    StringBuilder plain = new StringBuilder();
    for (int offset = 0; offset < signed.length(); offset++) {
      char character = signed.charAt(offset);
      if (character != '_') {
        plain.append(
            Character.isDigit(character)
                ? (char) ('0' + Character.digit(character, 10))
                : character);
      }
    }
    return Double.valueOf(plain.toString());
  }

  private static String unsigned(String text) {
    return text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
  }

  /** The end of the digits that start at an offset, with single underscores between them. */
  public static int digitsEnd(String text, int from, int radix) {
    int end = from;
    while (true) {
      int next = end > from && text.startsWith("_", end) ? end + 1 : end;
      if (next >= text.length() || Character.digit(text.charAt(next), radix) < 0) {
        return end;
      }
      end = next + 1;
    }
  }

  /**
   * The end of the exponent, such as {@code e-7}, at an offset; the offset itself if none is there.
   */
  public static int exponentEnd(String text, int from) {
    if (!text.regionMatches(true, from, "e", 0, 1)) {
      return from;
    }
    int start =
        text.startsWith("-", from + 1) || text.startsWith("+", from + 1) ? from + 2 : from + 1;
    int end = digitsEnd(text, start, 10);
    return end > start ? end : from;
  }
}
