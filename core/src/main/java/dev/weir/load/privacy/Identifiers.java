package dev.weir.load.privacy;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;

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
}
