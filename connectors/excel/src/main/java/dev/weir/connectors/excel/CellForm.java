package dev.weir.connectors.excel;

import dev.weir.engine.Column;

/**
 * How the values of one column become cells.
 *
 * @param value SQL for a cell's content
 * @param fits SQL that is true of a value that such a cell holds unchanged
 * @param format Excel's code for how a cell is shown
 * @param limit what such a cell cannot hold, in words
 */
record CellForm(Kind kind, String value, String fits, String format, String limit) {
  /** What a cell holds. To Excel a date is a number of days. */
  enum Kind {
    TEXT,
    NUMBER,
    TRUTH
  }

  /** Excel takes 1900 for a leap year, so its days agree with the calendar from March on. */
  private static final String IN_CALENDAR =
      "%1$s >= timestamp '1900-03-01' and %1$s < timestamp '10000-01-01'";

  private static final String CALENDAR_LIMIT = "days before 1 March 1900 or after 9999";
  private static final String CLOCK_LIMIT = "parts of a millisecond";
  private static final String MILLISECONDS = "not regexp_matches(%s, '\\.\\d{3}\\d*[1-9]')";
  private static final String DAY_AND_TIME = "yyyy-mm-dd hh:mm:ss";

  /** The most decimal places that Excel shows. */
  private static final int MOST_PLACES = 30;

  /**
   * @param value SQL for the column's value
   */
  static CellForm of(Column column, String value) {
    String type = column.type();
    if (type.matches("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM")) {
      return exactNumber(value, 0);
    }
    if (type.matches("DECIMAL\\(\\d+,\\d+\\)")) {
      return exactNumber(value, Integer.parseInt(type.replaceAll(".*,|\\)", "")));
    }
    return switch (type) {
      case "BOOLEAN" -> new CellForm(Kind.TRUTH, value, "true", "General", "");
      case "FLOAT", "DOUBLE" ->
          new CellForm(
              Kind.NUMBER,
              spelled(value),
              "%1$s = 0 or abs(cast(%1$s as double)) between 2.2251e-308 and 9.99999999999999e307"
                  .formatted(value),
              "General",
              "NaN, infinity, or numbers that large or small");
      case "DATE" ->
          new CellForm(
              Kind.NUMBER,
              spelled(value + " - date '1899-12-30'"),
              "%s between date '1900-03-01' and date '9999-12-31'".formatted(value),
              "yyyy-mm-dd",
              CALENDAR_LIMIT);
      case "TIME" ->
          new CellForm(
              Kind.NUMBER,
              spelled("epoch_us(" + value + ") / 86400e6"),
              value + " < time '24:00:00' and " + MILLISECONDS.formatted(spelled(value)),
              "hh:mm:ss",
              CLOCK_LIMIT + ", or the time 24:00");
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" ->
          moment(value, "cast(" + value + " as timestamp)", DAY_AND_TIME);
      case "TIMESTAMP WITH TIME ZONE" ->
          moment(value, "timezone('UTC', " + value + ")", DAY_AND_TIME + " \"UTC\"");
      default -> text(column, value);
    };
  }

  /** The form that holds any value. Nested values are JSON. */
  static CellForm text(Column column, String value) {
    boolean isNested = column.type().matches("(?s)(STRUCT|MAP)\\(.*|.*]");
    return new CellForm(
        Kind.TEXT, spelled(isNested ? "to_json(" + value + ")" : value), "true", "@", "");
  }

  private static CellForm exactNumber(String value, int scale) {
    // Zeros after the last digit of a fraction count for nothing, nor do those before the first.
    String digits =
        "ltrim(replace(%s, '.', ''), '-0')"
            .formatted(scale == 0 ? spelled(value) : "rtrim(" + spelled(value) + ", '0')");
    return new CellForm(
        Kind.NUMBER,
        spelled(value),
        "length(" + digits + ") <= 15",
        scale == 0 ? "0" : "0." + "0".repeat(Math.min(scale, MOST_PLACES)),
        "more than 15 digits");
  }

  private static CellForm moment(String value, String timestamp, String format) {
    return new CellForm(
        Kind.NUMBER,
        spelled("(epoch_ms(%s) - epoch_ms(timestamp '1899-12-30')) / 86400e3".formatted(timestamp)),
        IN_CALENDAR.formatted(timestamp) + " and " + MILLISECONDS.formatted(spelled(value)),
        format,
        CLOCK_LIMIT + ", or " + CALENDAR_LIMIT);
  }

  private static String spelled(String value) {
    return "cast(" + value + " as varchar)";
  }
}
