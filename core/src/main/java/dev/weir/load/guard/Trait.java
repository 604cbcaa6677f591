package dev.weir.load.guard;

import dev.weir.project.loads.Guard;

/** Something that a single value can be, and that is suspect when it becomes common. */
enum Trait {
  NULL(Guard.NULLS, "nulls", 0.03, 0.1, "@ is null"),
  PLACEHOLDER(
      Guard.NULLS,
      "placeholders such as n/a, -999 or 1970-01-01",
      0.03,
      0.02,
      "regexp_full_match(lower(trim(@)), '|null|none|nil|nan|n/?a|#n/a|undefined|unknown|missing|tbd|\\\\n|[-?.]+|x{3,}"
          + "|(-9{2,}|9{4,})(\\.0+)?|(0001-01-01|1900-01-01|1970-01-01|9999-12-31)( 00:00:00.*)?')"),
  ZERO(Guard.NULLS, "0 or -1", 0.15, 0.5, "regexp_full_match(@, '(0|-1)(\\.0+)?')"),
  NEGATIVE(Guard.SCALE, "negative numbers", 0.8, 0.5, "regexp_matches(@, '^-\\d')"),
  GARBLED(
      Guard.TEXT_SHAPE,
      "text in a wrong encoding",
      0,
      0.001,
      // The bytes of UTF-8 as Latin-1 or Windows-1252 shows them, or what stands for a lost one.
      "regexp_matches(@, '\\x{FFFD}|[\\x{80}-\\x{9F}]|([\\x{C2}\\x{C3}\\x{C5}\\x{D0}\\x{D1}]|[\\x{E2}-\\x{E7}\\x{EF}\\x{F0}]#)#')"
          .replace("#", "[\\x{A0}-\\x{BF}€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]")),
  PADDED(Guard.TEXT_SHAPE, "spaces or quotes around the text", 0.05, 0.05, "@ <> trim(@, ' \"''')"),
  UPPER_CASE(
      Guard.TEXT_SHAPE, "text all in upper case", 0.15, 0.3, "@ = upper(@) and @ <> lower(@)"),
  LOWER_CASE(
      Guard.TEXT_SHAPE, "text all in lower case", 0.15, 0.3, "@ = lower(@) and @ <> upper(@)");

  private final Guard guard;
  private final String words;
  private final double margin;
  private final double credit;
  private final String condition;

  Trait(Guard guard, String words, double margin, double credit, String condition) {
    this.guard = guard;
    this.words = words;
    this.margin = margin;
    this.credit = credit;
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

  /** How readily a sound column that never had it begins to; see {@link Share#chanceOfRise}. */
  double credit() {
    return credit;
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
