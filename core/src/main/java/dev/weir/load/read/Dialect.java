package dev.weir.load.read;

import dev.weir.base.Sql;

/**
 * How fields are set apart. Each mark is one character.
 *
 * @param quote empty if fields are never quoted
 * @param escape empty if a quoted field cannot hold a quote
 */
record Dialect(String delimiter, String quote, String escape) {
  static final Dialect STANDARD = new Dialect(",", "\"", "\"");

  /** The same, as arguments of the engine's {@code read_csv}. */
  String arguments() {
    return "delim = %s, quote = %s, escape = %s"
        .formatted(Sql.literal(delimiter), Sql.literal(quote), Sql.literal(escape));
  }
}
