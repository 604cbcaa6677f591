package dev.weir.project.compile;

import dev.weir.base.Location;

/** A query that can be run, and the way back from it to the user's files. */
public final class CompiledSql {
  /** The SQL, with no semicolon at its end. It may end in a line comment. */
  public String text() {
    throw new UnsupportedOperationException();
  }

  /** The file and line that gave the character at an offset of {@link #text}. */
  public Location locationAt(int offset) {
    throw new UnsupportedOperationException();
  }
}
