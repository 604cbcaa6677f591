package dev.weir.jinja.builtin;

import dev.weir.jinja.value.Numbers;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Text;
import dev.weir.jinja.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Python's format specification, {@code
 * [[fill]align][sign][#][0][width][grouping][.precision][type]}. A part that is left out is the
 * empty string, or -1 for the precision.
 */
record FormatSpecification(
    String fill,
    String align,
    String sign,
    boolean alternate,
    int width,
    String grouping,
    int precision,
    String type) {
  private static final Pattern SYNTAX =
      Pattern.compile(
          "(?s)(?:(.)?([<>=^]))?([-+ ]?)(#?)(0?)(\\d*)([,_]?)(?:\\.(\\d+))?([a-zA-Z%]?)");

  /** Python's {@code format(value, specification)}, for a specification that is not empty. */
  static String format(Object value, String specification) {
    if (value instanceof String || Numbers.isNumber(value)) {
      FormatSpecification parsed = parse(specification, value);
      return value instanceof String text ? parsed.string(text) : parsed.number(value);
    }
    String formatted = value instanceof TemplateObject object ? object.format(specification) : null;
    if (formatted == null) {
      throw unfit(specification, value);
    }
    return formatted;
  }

  private static FormatSpecification parse(String specification, Object value) {
    Matcher parts = SYNTAX.matcher(specification);
    if (!parts.matches()) {
      throw unfit(specification, value);
    }
    boolean zeros = !parts.group(5).isEmpty();
    return new FormatSpecification(
        Objects.requireNonNullElse(parts.group(1), zeros ? "0" : " "),
        Objects.requireNonNullElse(
            parts.group(2), value instanceof String ? "<" : zeros ? "=" : ">"),
        parts.group(3),
        !parts.group(4).isEmpty(),
        size(parts.group(6)),
        parts.group(7),
        parts.group(8) == null ? -1 : size(parts.group(8)),
        parts.group(9));
  }

  static int size(String digits) {
    return Sizes.checkCharacters(Double.parseDouble("0" + digits));
  }

  private static TemplateException unfit(String specification, Object value) {
    return new TemplateException(
        "the format '"
            + specification
            + "' does not fit a value of type '"
            + Values.typeName(value)
            + "'");
  }

  private String string(String text) {
    String numeric = sign + grouping + (alternate ? "#" : "") + (align.equals("=") ? "=" : "");
    if (!numeric.isEmpty() || !"s".contains(type)) {
      throw unfit(numeric + type, text);
    }
    return text(text);
  }

  /** The text, cut to the precision and padded to the width. */
  String text(String text) {
    return pad(
        "",
        precision >= 0 && precision < Text.length(text)
            ? Text.substring(text, 0, precision)
            : text);
  }

  private String number(Object value) {
    if (Numbers.isInteger(value) && "dnbxXoc".contains(type)) {
      if (precision >= 0 || (grouping.equals(",") && !"d".contains(type))) {
        throw unfit(grouping + (precision < 0 ? "" : "." + precision) + type, value);
      }
      return type.equals("c")
          ? pad("", Translation.character(value))
          : integer(Numbers.whole(value));
    } else if (!"eEfFgGn%".contains(type)) {
      throw unfit(type, value);
    }
    return real(value instanceof BigDecimal ? value : Numbers.toDouble(value));
  }

  /** An integer, with at least as many digits as the precision. */
  String integer(BigInteger value) {
    int radix =
        switch (type) {
          case "b" -> 2;
          case "o" -> 8;
          case "x", "X" -> 16;
          default -> 10;
        };
    String digits = value.abs().toString(radix);
    String prefix =
        (value.signum() < 0 ? "-" : sign.replace("-", ""))
            + (alternate && radix != 10 ? "0" + type : "");
    return layOut(
        prefix, Text.repeat("0", precision - digits.length()) + digits, "", radix == 10 ? 3 : 4);
  }

  /** A float or a Decimal. */
  String real(Object value) {
    boolean negative =
        value instanceof Double real ? Numbers.hasMinus(real) : Numbers.exact(value).signum() < 0;
    String body = new RealDigits(this).of(value);
    int whole = Numbers.digitsEnd(body, 0, 10);
    return layOut(
        negative ? "-" : sign.replace("-", ""), body.substring(0, whole), body.substring(whole), 3);
  }

  private String layOut(String prefix, String digits, String rest, int groupSize) {
    StringBuilder grouped = new StringBuilder();
    // Zeros that pad a number are grouped with its digits.
    int least =
        fill.equals("0") && align.equals("=") && !digits.isEmpty()
            ? width - prefix.length() - rest.length()
            : 0;
    for (int place = 0; place < digits.length() || grouped.length() < least; place++) {
      grouped.append(place > 0 && place % groupSize == 0 ? grouping : "");
      grouped.append(place < digits.length() ? digits.charAt(digits.length() - 1 - place) : '0');
    }
    String body = grouped.reverse() + rest;
    return pad(
        prefix, type.equals(type.toLowerCase(Locale.ROOT)) ? body : body.toUpperCase(Locale.ROOT));
  }

  private String pad(String prefix, String body) {
    int missing = Math.max(0, width - prefix.length() - Text.length(body));
    return switch (align) {
      case "<" -> prefix + body + fill.repeat(missing);
      case "=" -> prefix + fill.repeat(missing) + body;
      case "^" -> fill.repeat(missing / 2) + prefix + body + fill.repeat(missing - missing / 2);
      default -> fill.repeat(missing) + prefix + body;
    };
  }
}
