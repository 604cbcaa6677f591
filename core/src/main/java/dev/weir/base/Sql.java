package dev.weir.base;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Quoting. Every name or value that Weir puts into SQL goes through here, so it stays text. */
public final class Sql {
  private Sql() {}

  public static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** The name that a user wrote, with or without either engine's quotes. */
  public static String unquoted(String written) {
    for (String quote : List.of("\"", "`")) {
      if (written.length() > 1 && written.startsWith(quote) && written.endsWith(quote)) {
        return written.substring(1, written.length() - 1).replace(quote + quote, quote);
      }
    }
    return written;
  }

  /** Quoted names with commas between them. */
  public static String identifiers(Collection<String> names) {
    return names.stream().map(Sql::identifier).collect(Collectors.joining(", "));
  }

  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** One file's path as a constant for DuckDB, which takes every path for a glob. */
  public static String path(Path file) {
    return literal(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
  }

  /** Puts the user's SQL in brackets, on lines of its own, since it may end in a line comment. */
  public static String enclosed(String sql) {
    return "(\n" + sql + "\n)";
  }
}
