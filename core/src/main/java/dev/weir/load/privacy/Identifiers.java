package dev.weir.load.privacy;

import dev.weir.base.Sql;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * The one form in which the values that name a person are compared, in Java and in SQL. Spaces
 * around a text do not count, nor does the case of an e-mail address or a UUID. In a column of
 * numbers 007 is 7, and in a column of text it is not.
 */
public final class Identifiers {
  static final String CASELESS = ".*@.*|[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}";

  /** A field of at least this length is no other field's value by chance. */
  static final int TELLING_LENGTH = 8;

  private Identifiers() {}

  /** Tells in SQL whether a value names one of some people. */
  @FunctionalInterface
  public interface Recogniser {
    /**
     * A condition that may be null where it is not true.
     *
     * @param type that of the column from which the value comes; the value itself may be its text
     */
    String names(String value, String type);
  }

  public static boolean isNumber(String type) {
    return type.matches("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DOUBLE|FLOAT|DECIMAL\\([\\d, ]+\\)");
  }

  public static boolean isCaseless(String text) {
    return text.matches(CASELESS);
  }

  public static String text(String value) {
    String bare = value.replaceAll("^[\\s\\p{Zs}]+|[\\s\\p{Zs}]+$", "");
    return isCaseless(bare) ? bare.toLowerCase(Locale.ROOT) : bare;
  }

  /** Empty unless the value is a number in plain notation. */
  public static Optional<String> number(String value) {
    return Optional.of(text(value))
        .filter(bare -> bare.matches("[+-]?0*\\d{1,29}(\\.\\d{1,9})?"))
        .map(bare -> new BigDecimal(bare).stripTrailingZeros().toPlainString());
  }

  /** {@link #text} or {@link #number} of an expression, as its column's type asks. */
  public static String sql(String value, String type) {
    if (isNumber(type)) {
      return "regexp_replace(cast(%s as varchar), '\\.?0+$', '')".formatted(decimal(value));
    }
    return "case when regexp_full_match(%1$s, %2$s) then lower(%1$s) else %1$s end"
        .formatted(trimmed(value), Sql.literal(CASELESS));
  }

  public static String trimmed(String value) {
    return "trim(cast(" + value + " as varchar))";
  }

  public static String decimal(String value) {
    return "try_cast(" + value + " as decimal(38, 9))";
  }

  /**
   * A list of the texts that may be a column's value in a record that could not be split. A short
   * one counts only in the column's own place, since it may also be another person's quantity.
   *
   * @param position the column's, from 0; empty if every field may be it
   */
  public static String candidates(String record, String column, OptionalInt position) {
    String fields = "regexp_extract_all(%s, '[^,;|\\t\"{}:\\[\\]]+')".formatted(record);
    if (position.isEmpty()) {
      return fields;
    }
    String member = "(?i)\"" + Pattern.quote(column) + "\"\\s*:\\s*\"?([^\",}]+)";
    return """
        list_filter(%s, lambda field: length(field) >= %d or contains(field, '@'))
          || regexp_extract_all(%s, '[^\\s,;|"<>()]+@[\\w.-]+')
          || [trim(regexp_split_to_array(%3$s, '[,;|\\t]')[%d], '" '), regexp_extract(%3$s, %s, 1)]"""
        .formatted(fields, TELLING_LENGTH, record, position.getAsInt() + 1, Sql.literal(member));
  }

  /** A condition that is true if any text of a list names one of some people. */
  public static String anyOf(String texts, String type, Recogniser people) {
    return "len(list_filter(%s, lambda candidate: %s)) > 0"
        .formatted(texts, people.names("candidate", type));
  }
}
