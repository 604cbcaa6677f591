package dev.weir.load.guard;

import dev.weir.engine.LoadDialect;
import dev.weir.project.loads.Guard;

/** Something that a single value can be, and that is suspect when it becomes common. */
enum Trait {
  NULL(Guard.NULLS, "nulls", 0.03, 0.1),
  PLACEHOLDER(Guard.NULLS, "placeholders such as n/a, -999 or 1970-01-01", 0.03, 0.02),
  ZERO(Guard.NULLS, "0 or -1", 0.15, 0.5),
  NEGATIVE(Guard.SCALE, "negative numbers", 0.8, 0.5),
  GARBLED(Guard.TEXT_SHAPE, "text in a wrong encoding", 0, 0.001),
  PADDED(Guard.TEXT_SHAPE, "spaces or quotes around the text", 0.05, 0.05),
  UPPER_CASE(Guard.TEXT_SHAPE, "text all in upper case", 0.15, 0.3),
  LOWER_CASE(Guard.TEXT_SHAPE, "text all in lower case", 0.15, 0.3);

  private static final String PLACEHOLDERS =
      "|null|none|nil|nan|n/?a|#n/a|undefined|unknown|missing|tbd|\\\\n|[-?.]+|x{3,}"
          + "|(-9{2,}|9{4,})(\\.(0+|9+))?|(0001-01-01|1900-01-01|1970-01-01|9999-12-31)( 00:00:00.*)?";

  /** The bytes of UTF-8 as Latin-1 or Windows-1252 shows them, or what stands for a lost one. */
  private static final String MISREAD =
      "\\x{FFFD}|[\\x{80}-\\x{9F}]|([\\x{C2}\\x{C3}\\x{C5}\\x{D0}\\x{D1}]|[\\x{E2}-\\x{E7}\\x{EF}\\x{F0}]#)#"
          .replace("#", "[\\x{A0}-\\x{BF}€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]");

  private final Guard guard;
  private final String words;
  private final double margin;
  private final double credit;

  Trait(Guard guard, String words, double margin, double credit) {
    this.guard = guard;
    this.words = words;
    this.margin = margin;
    this.credit = credit;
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
  String condition(LoadDialect sql, String text) {
    return switch (this) {
      case NULL -> text + " is null";
      case PLACEHOLDER -> sql.matchesWhole("lower(" + sql.trimmed(text) + ")", PLACEHOLDERS);
      case ZERO -> sql.matchesWhole(text, "(0|-1)(\\.0+)?");
      case NEGATIVE -> sql.matches(text, "^-\\d");
      case GARBLED -> sql.matches(text, MISREAD);
      case PADDED -> "%1$s <> trim(both %2$s from %1$s)".formatted(text, sql.literal(" \"'"));
      case UPPER_CASE -> "%1$s = upper(%1$s) and %1$s <> lower(%1$s)".formatted(text);
      case LOWER_CASE -> "%1$s = lower(%1$s) and %1$s <> upper(%1$s)".formatted(text);
    };
  }

  boolean appliesTo(ColumnSummary.Kind kind) {
    return switch (this) {
      case NULL, PLACEHOLDER -> true;
      case ZERO, NEGATIVE -> kind.isNumber();
      case GARBLED, PADDED, UPPER_CASE, LOWER_CASE -> kind == ColumnSummary.Kind.TEXT;
    };
  }
}
