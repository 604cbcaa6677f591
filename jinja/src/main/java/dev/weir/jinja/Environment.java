package dev.weir.jinja;

import dev.weir.jinja.value.Callable;
import java.util.Map;

/**
 * How templates run. It is immutable and may be shared between threads.
 *
 * @param filters the host's filters; each gets the filtered value as its first argument
 * @param tests the host's tests, called likewise
 * @param checkpoint runs every few thousand steps, and may throw to stop the template
 */
public record Environment(
    Map<String, Callable> filters,
    Map<String, Callable> tests,
    Undefineds undefineds,
    Limits limits,
    Runnable checkpoint) {
  public static final Environment DEFAULT =
      new Environment(Map.of(), Map.of(), Undefineds.STANDARD, Limits.DEFAULT, () -> {});

  /** What calling an undefined value, or taking its attribute or item, does. */
  public enum Undefineds {
    /** It fails. */
    STANDARD,
    /** It gives an undefined value again. */
    LENIENT
  }

  public Environment {
    filters = Map.copyOf(filters);
    tests = Map.copyOf(tests);
  }

  public Environment withFilters(Map<String, Callable> replacement) {
    return new Environment(replacement, tests, undefineds, limits, checkpoint);
  }

  public Environment withTests(Map<String, Callable> replacement) {
    return new Environment(filters, replacement, undefineds, limits, checkpoint);
  }

  public Environment withUndefineds(Undefineds replacement) {
    return new Environment(filters, tests, replacement, limits, checkpoint);
  }

  public Environment withLimits(Limits replacement) {
    return new Environment(filters, tests, undefineds, replacement, checkpoint);
  }

  public Environment withCheckpoint(Runnable replacement) {
    return new Environment(filters, tests, undefineds, limits, replacement);
  }
}
