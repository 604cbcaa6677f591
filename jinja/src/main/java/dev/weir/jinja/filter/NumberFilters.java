package dev.weir.jinja.filter;

import dev.weir.jinja.builtin.Arithmetic;
import dev.weir.jinja.builtin.PercentFormat;
import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Operator;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Undefined;
import dev.weir.jinja.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The filters that give or take numbers. */
final class NumberFilters {
  /** No finite number has a digit further than this from its point. */
  private static final int MAX_PLACES = Sizes.MAX_INTEGER_BITS / 3;

  private NumberFilters() {}

  static Object absolute(Object value) {
    if (value instanceof Double real) {
      return Math.abs(real);
    }
    Object negated = Numbers.negate(value);
    return Values.less(value, negated) ? negated : Numbers.negate(negated);
  }

  static Object toInteger(Object value, Parameters parameters) {
    long base = parameters.integer("base", 10);
    if (value instanceof String text && (base == 0 || (base >= 2 && base <= 36))) {
      Object integer = Numbers.parseInteger(text, (int) base);
      if (integer != null) {
        return integer;
      }
    }
    Object number = Numbers.isNumber(value) ? value : toFloat(value, Double.NaN);
    return Numbers.isFinite(number)
        ? Numbers.narrow(Numbers.whole(number))
        : parameters.get("default", 0L);
  }

  static Object toFloat(Object value, Object fallback) {
    if (Numbers.isNumber(value) || value instanceof Undefined) {
      return Numbers.toDouble(value);
    }
    Double parsed = value instanceof String text ? Numbers.parseFloat(text) : null;
    return parsed == null ? fallback : parsed;
  }

  static Object round(Object value, Parameters parameters) {
    int places =
        (int) Math.max(-MAX_PLACES, Math.min(MAX_PLACES, parameters.integer("precision", 0)));
    String method = parameters.text("method", "common");
    if (method.equals("ceil") || method.equals("floor")) {
      Object scale = Arithmetic.apply(Operator.POWER, 10L, (long) places);
      BigDecimal scaled = Numbers.exact(Arithmetic.apply(Operator.MULTIPLY, value, scale));
      BigInteger whole =
          scaled
              .setScale(0, method.equals("ceil") ? RoundingMode.CEILING : RoundingMode.FLOOR)
              .toBigInteger();
      return Arithmetic.apply(Operator.DIVIDE, Numbers.narrow(whole), scale);
    } else if (!method.equals("common")) {
      throw new TemplateException("method must be common, ceil or floor");
    } else if (!Numbers.isFinite(value)) {
      return value;
    }
    BigDecimal rounded = Numbers.exact(value).setScale(places, RoundingMode.HALF_EVEN);
    if (value instanceof Double real) {
      return Math.copySign(Numbers.toDouble(rounded), real);
    }
    return value instanceof BigDecimal ? rounded : Numbers.narrow(rounded.toBigInteger());
  }

  static String fileSize(Object value, Parameters parameters) {
    double bytes = Numbers.toDouble(toFloat(value, value));
    boolean binary = parameters.flag("binary");
    double base = binary ? 1024 : 1000;
    if (bytes < base) {
      return bytes == 1 ? "1 Byte" : Numbers.whole(bytes) + " Bytes";
    }
    String prefixes = binary ? "KMGTPEZY" : "kMGTPEZY";
    int power = 1;
    while (power < prefixes.length() && bytes >= Math.pow(base, power + 1)) {
      power++;
    }
    return PercentFormat.apply("%.1f ", base * bytes / Math.pow(base, power + 1))
        + prefixes.charAt(power - 1)
        + (binary ? "iB" : "B");
  }
}
