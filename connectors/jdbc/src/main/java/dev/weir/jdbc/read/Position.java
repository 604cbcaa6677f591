package dev.weir.jdbc.read;

import dev.weir.base.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a database has been read. Which rows have been read is in {@link Seen}.
 *
 * @param generation the number of the last batch that had rows
 * @param scope a digest of what gives {@link Seen} its meaning: table, cursor and identity
 * @param mark the greatest cursor value so far, in the source's text
 */
record Position(long generation, String scope, List<String> identity, @Nullable String mark) {
  static final Position START = new Position(0, "", List.of(), null);

  static Position of(@Nullable String text) {
    return text == null ? START : Json.read(text, Position.class);
  }

  /** Where a load without a cursor stands, however often it has run. */
  Position whole() {
    return new Position(generation, "whole", List.of(), null);
  }

  String text() {
    return Json.write(this);
  }
}
