package dev.weir.jinja.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Python's basic functions over template values. A template value is {@link None#NONE}, a {@code
 * Boolean}, {@code Long}, {@code BigInteger} (past 64 bits only), {@code Double}, {@code
 * BigDecimal} (Decimal), {@code String}, {@code List<Object>}, {@link Dict} or {@link
 * TemplateObject} (which includes {@link Tuple}, {@link Undefined} and {@link Callable}).
 */
public final class Values {
  private Values() {}

  /** A deep copy of plain Java data as template values: null, numbers, collections and maps. */
  public static Object from(@Nullable Object plain) {
    throw new UnsupportedOperationException();
  }

  /**
   * A deep copy as plain Java data: null for None and Undefined, {@code List} for lists, tuples and
   * sets, and {@code Map<String, Object>} for dicts, whose keys are printed. Others stay as they
   * are.
   */
  public static @Nullable Object toJava(Object value) {
    throw new UnsupportedOperationException();
  }

  public static String str(Object value) {
    throw new UnsupportedOperationException();
  }

  public static String repr(Object value) {
    throw new UnsupportedOperationException();
  }

  public static boolean truthy(Object value) {
    throw new UnsupportedOperationException();
  }

  public static boolean equal(Object left, Object right) {
    throw new UnsupportedOperationException();
  }

  public static String typeName(Object value) {
    throw new UnsupportedOperationException();
  }

  public static boolean isIterable(Object value) {
    throw new UnsupportedOperationException();
  }

  /** A new list of what a loop over the value visits. */
  public static List<Object> list(Object value) {
    throw new UnsupportedOperationException();
  }

  /** The content of a dict or of a host's mapping; null for any other value. */
  public static @Nullable Dict mapping(Object value) {
    throw new UnsupportedOperationException();
  }
}
