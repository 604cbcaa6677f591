package dev.weir.engine;

import org.jspecify.annotations.Nullable;

/** The current row of a result, valid until the next is read. Columns count from 0. */
public interface Row {
  /** A value as text. Cast to varchar in the query where the exact form matters. */
  @Nullable String textOrNull(int column);

  /** As {@link #textOrNull}, for a column that cannot be null. */
  String text(int column);

  /** A whole number. Null is 0. */
  long number(int column);

  /** A truth value. Null is false. */
  boolean flag(int column);
}
