package dev.weir.base;

import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * What stands in for a personal value. It is always text, and null stays null. Masking a masked
 * value again changes nothing, so a model may mask rows that it reads from itself.
 */
public enum Mask {
  /** Nothing of the value is left. */
  REDACT,
  /** Enough for its owner to recognise: an address's first letter and domain, or the last four. */
  PARTIAL,
  /** Equal values give equal tokens, which only the holder of the key can work out. */
  TOKENIZE;

  /** The mask's name in a project's files. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The SQL that masks an expression of any type. */
  public String sql(String value, EngineKind engine) {
    return sql(
        value,
        "cast(%s as %s)".formatted(value, engine == EngineKind.SPARK ? "string" : "varchar"),
        engine);
  }

  /** The same, given the value as text too. */
  public String sql(String value, String text, EngineKind engine) {
    boolean isSpark = engine == EngineKind.SPARK;
    UnaryOperator<String> matchesWhole =
        pattern ->
            isSpark
                ? "regexp_like(%s, %s)"
                    .formatted(text, engine.literal("(?d)\\A(?:" + pattern + ")\\z"))
                : "regexp_full_match(%s, %s)".formatted(text, engine.literal(pattern));
    return switch (this) {
      case REDACT -> "case when " + value + " is not null then '***' end";
      case PARTIAL ->
          """
          case when %2$s then %1$s
            when %3$s
              then case when %4$s(%1$s, '@') > 3 then left(%1$s, 1) else '' end
                || '***@' || split_part(%1$s, '@', 2)
            when length(%1$s) >= 8 then '***' || right(%1$s, 4)
            when %1$s is not null then '***' end"""
              .formatted(
                  text,
                  matchesWhole.apply(".?\\*\\*\\*@[\\w.-]+|\\*\\*\\*.{4}"),
                  matchesWhole.apply("[^@\\s]+@[\\w.-]+"),
                  isSpark ? "instr" : "strpos");
      case TOKENIZE -> PiiKey.TOKEN_FUNCTION + "(" + text + ")";
    };
  }
}
