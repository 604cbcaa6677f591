package dev.weir.jinja.filter;

import dev.weir.jinja.value.Arguments;

/** What a filter needs of the interpreter that runs it. */
public interface FilterContext {
  /** Applies a built-in or host filter. */
  Object filter(String name, Object value, Arguments arguments);

  /** Applies a built-in or host test. */
  boolean test(String name, Object value, Arguments arguments);

  boolean hasFilter(String name);

  boolean hasTest(String name);

  /** {@code owner[key]}, under the interpreter's rules for undefined values. */
  Object item(Object owner, Object key);

  /** Counts the work of making or reading a value against the interpreter's budget. */
  void charge(Object value);
}
