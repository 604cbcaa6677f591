package dev.weir.load.guard;

import dev.weir.project.loads.Guard;

/** Something that a single value can be, and that is suspect when it becomes common. */
enum Trait {
  NULL(Guard.NULLS, "null", 0.03, "@ is null"),
  PLACEHOLDER(
      Guard.NULLS,
      "a placeholder such as n/a, -999 or 1970-01-01",
      0.03,
      "regexp_full_match(lower(trim(@)), '|null|none|nil|nan|n/?a|#n/a|undefined|unknown|missing|tbd|\\\\n|[-?.]+|x{3,}"
          + "|(-9{2,}|9{4,})(\\.0+)?|(0001-01-01|1900-01-01|1970-01-01|9999-12-31)( 00:00:00.*)?')"),
  ZERO(Guard.NULLS, "0 or -1", 0.25, "regexp_full_match(@, '(0|-1)(\\.0+)?')"),
  NEGATIVE(Guard.SCALE, "negative", 0.8, "regexp_matches(@, '^-\\d')"),
  GARBLED(
      Guard.TEXT_SHAPE,
      "garbled, as by a wrong encoding",
      0,
      "regexp_matches(@, '\\x{FFFD}|[\\x{C2}\\x{C3}\\x{D0}\\x{D1}][\\x{80}-\\x{BF}]|\\x{E2}\\x{20AC}|[\\x{80}-\\x{9F}]')"),
  PADDED(Guard.TEXT_SHAPE, "padded with spaces or quotes", 0.05, "@ <> trim(@, ' \"''')"),
  UPPER_CASE(Guard.TEXT_SHAPE, "all upper case", 0.15, "@ = upper(@) and @ <> lower(@)"),
  LOWER_CASE(Guard.TEXT_SHAPE, "all lower case", 0.15, "@ = lower(@) and @ <> upper(@)");

  private final Guard guard;
  private final String words;
  private final double margin;
  private final String condition;

  Trait(Guard guard, String words, double margin, String condition) {
    this.guard = guard;
    this.words = words;
    this.margin = margin;
    this.condition = condition;
  }

  Guard guard() {
    return guard;
  }

  String words() {
    return words;
  }

  /** By how much its share must pass every earlier one to matter. */
  double margin() {
    return margin;
  }

  /** A condition on a value's text form. */
  String condition(String text) {
    return condition.replace("@", text);
  }

  boolean appliesTo(ColumnSummary.Kind kind) {
    return switch (this) {
      case NULL, PLACEHOLDER -> true;
      case ZERO, NEGATIVE -> kind.isNumber();
      case GARBLED, PADDED, UPPER_CASE, LOWER_CASE -> kind == ColumnSummary.Kind.TEXT;
    };
  }
}
