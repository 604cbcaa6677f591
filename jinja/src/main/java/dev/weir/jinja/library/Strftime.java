package dev.weir.jinja.library;

import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Sizes;
import dev.weir.jinja.value.TemplateObject;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code strftime} as Python has it on Linux, in the C locale. */
record Strftime(LocalDateTime local, @Nullable Zone zone) {
  /** The {@code strftime} or {@code ctime} method of a date or time. */
  static Callable method(String name, TemplateObject value) {
    return arguments ->
        Objects.requireNonNull(
            value.format(
                name.equals("ctime")
                    ? arguments.none(name, "%c")
                    : arguments.bind(name, "format").text("format")));
  }

  /** The directives that a directive is short for; null if it is not short for any. */
  static @Nullable String expansion(char directive) {
    return switch (directive) {
      case 'c' -> "%a %b %e %H:%M:%S %Y";
      case 'D', 'x' -> "%m/%d/%y";
      case 'F' -> "%Y-%m-%d";
      case 'T', 'X' -> "%H:%M:%S";
      case 'R' -> "%H:%M";
      case 'r' -> "%I:%M:%S %p";
      default -> null;
    };
  }

  String format(String format) {
    StringBuilder text = new StringBuilder();
    for (int offset = 0; offset < format.length(); offset++) {
      if (format.charAt(offset) != '%' || offset + 1 == format.length()) {
        text.append(format.charAt(offset));
        continue;
      }
      int start = offset++;
      char flag =
          "-_0^".indexOf(format.charAt(offset)) >= 0 && offset + 1 < format.length()
              ? format.charAt(offset++)
              : ' ';
      String field = field(format.charAt(offset), flag);
      text.append(
          field == null
              ? format.substring(start, offset + 1)
              : flag == '^' ? field.toUpperCase(Locale.ROOT) : field);
      Sizes.checkCharacters(text.length());
    }
    return text.toString();
  }

  private @Nullable String field(char directive, char flag) {
    String expansion = expansion(directive);
    String digits = digits(directive);
    if (expansion != null) {
      return format(expansion);
    } else if (digits == null) {
      return word(directive);
    }
    String bare = Long.valueOf(digits).toString();
    boolean spaces = flag == '_' || (flag != '0' && "ekl".indexOf(directive) >= 0);
    return flag == '-'
        ? bare
        : spaces ? " ".repeat(digits.length() - bare.length()) + bare : digits;
  }

  private @Nullable String digits(char directive) {
    int weekday = local.getDayOfWeek().getValue();
    return switch (directive) {
      case 'Y' -> IsoText.padded(local.getYear(), 1);
      case 'y' -> IsoText.padded(local.getYear() % 100, 2);
      case 'C' -> IsoText.padded(local.getYear() / 100, 2);
      case 'm' -> IsoText.padded(local.getMonthValue(), 2);
      case 'd', 'e' -> IsoText.padded(local.getDayOfMonth(), 2);
      case 'j' -> IsoText.padded(local.getDayOfYear(), 3);
      case 'H', 'k' -> IsoText.padded(local.getHour(), 2);
      case 'I', 'l' -> IsoText.padded((local.getHour() + 11) % 12 + 1, 2);
      case 'M' -> IsoText.padded(local.getMinute(), 2);
      case 'S' -> IsoText.padded(local.getSecond(), 2);
      case 'f' -> IsoText.padded(local.getNano() / 1000, 6);
      case 'u' -> IsoText.padded(weekday, 1);
      case 'w' -> IsoText.padded(weekday % 7, 1);
      case 'U' -> IsoText.padded((local.getDayOfYear() + 6 - weekday % 7) / 7, 2);
      case 'W' -> IsoText.padded((local.getDayOfYear() + 7 - weekday) / 7, 2);
      case 'V' -> IsoText.padded(local.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2);
      case 'G' -> IsoText.padded(local.get(IsoFields.WEEK_BASED_YEAR), 1);
      case 'g' -> IsoText.padded(local.get(IsoFields.WEEK_BASED_YEAR) % 100, 2);
      case 's' -> IsoText.padded(local.toEpochSecond(ZoneOffset.UTC), 1);
      default -> null;
    };
  }

  private @Nullable String word(char directive) {
    return switch (directive) {
      case 'A' -> name(local.getDayOfWeek());
      case 'a' -> name(local.getDayOfWeek()).substring(0, 3);
      case 'B' -> name(local.getMonth());
      case 'b', 'h' -> name(local.getMonth()).substring(0, 3);
      case 'p' -> local.getHour() < 12 ? "AM" : "PM";
      case 'P' -> local.getHour() < 12 ? "am" : "pm";
      case 'z' -> zone == null ? "" : IsoText.offset(zone.offset()).replace(":", "");
      case 'Z' -> zone == null ? "" : zone.abbreviation();
      case 'n' -> "\n";
      case 't' -> "\t";
      case '%' -> "%";
      default -> null;
    };
  }

  private static String name(Enum<?> constant) {
    return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
  }
}
