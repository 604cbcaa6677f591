package dev.weir.server.state;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that is fetched after it was asked for. Those who wait for one fetch to end share the
 * next, so a slow catalog is asked no more often under load, and nobody gets an old answer.
 */
public final class Fresh<T> {
  private @Nullable T value;
  private long fetchedAt;

  public T get(Supplier<T> fetch) {
    long askedAt = System.nanoTime();
    synchronized (this) {
      if (value == null || fetchedAt - askedAt < 0) {
        long now = System.nanoTime();
        value = fetch.get();
        fetchedAt = now;
      }
      return value;
    }
  }
}
