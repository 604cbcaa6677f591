package dev.weir.project.parse;

import dev.weir.base.WeirException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Spreads work over the cores, with the result and the first problem of a plain loop. */
final class Parallel {
  /** Below this, starting threads costs more than it saves. */
  private static final int WORTH_THREADS = 32;

  private Parallel() {}

  static <T, R> List<R> flatMap(List<T> items, Function<T, List<R>> work) {
    List<R> results = new ArrayList<>();
    if (items.size() < WORTH_THREADS) {
      items.forEach(item -> results.addAll(work.apply(item)));
    } else {
      for (Supplier<List<R>> outcome :
          items.parallelStream().map(item -> attempt(item, work)).toList()) {
        results.addAll(outcome.get());
      }
    }
    return results;
  }

  private static <T, R> Supplier<R> attempt(T item, Function<T, R> work) {
    try {
      R result = work.apply(item);
      return () -> result;
    } catch (WeirException failure) {
      return () -> {
        throw failure;
      };
    }
  }
}
