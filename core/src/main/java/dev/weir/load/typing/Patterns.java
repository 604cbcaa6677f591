package dev.weir.load.typing;

import dev.weir.engine.LoadDialect;

/** Pieces of the regular expressions by which the engine tells numbers and dates. */
final class Patterns {
  static final String MINUS = "[-\\x{2212}]?";
  static final String SIGN = "[-+\\x{2212}]?";

  /** A whole number with no leading zero, since a cast would lose it. */
  static final String DIGITS = "(0|[1-9]\\d*)";

  static final String FIRST_GROUP = "[1-9]\\d{0,2}";
  static final String EXPONENT = "[eE][-+]?\\d{1,3}";

  /** The marks that can only ever set thousands apart: spaces of all widths, and apostrophes. */
  static final String GROUP_MARKS = " '\\x{a0}\\x{2009}\\x{202f}\\x{2019}";

  static final String POINT_FRACTION =
      SIGN + "(" + DIGITS + "|" + groups(",") + ")?\\.\\d+(" + EXPONENT + ")?";
  static final String COMMA_FRACTION =
      SIGN + "(" + DIGITS + "|" + groups(".") + "),\\d+(" + EXPONENT + ")?";

  static final String YEAR_FIRST = "\\d{4}[-/]\\d{1,2}[-/]\\d{1,2}";
  static final String YEAR_LAST = "\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{4}";
  static final String DAY_OVER_TWELVE = "(1[3-9]|2\\d|3[01])";
  static final String MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]{0,6}";
  static final String MONTH_BY_NAME =
      "\\d{1,2}[- ]" + MONTH + "[- ]\\d{4}|" + MONTH + " \\d{1,2},? \\d{4}";
  static final String TIME_TAIL = "([T ,]+\\d{1,2}:\\d\\d.*)?";
  static final String ZONE = "(Z|[-+]\\d\\d(:?\\d\\d)?)";

  private Patterns() {}

  /** A whole number whose thousands are set apart, by a group mark or by one of some others. */
  static String groups(String otherMarks) {
    return FIRST_GROUP + "([" + otherMarks + GROUP_MARKS + "]\\d{3})+";
  }

  /** The text without the spaces around it, which are no part of a number or a date. */
  static String trimmed(LoadDialect sql, String text) {
    return sql.trimmed(text, " \t\u00a0");
  }
}
