package dev.weir.server.state;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The value for the latest key. Of many threads that ask at once, one computes it. */
public final class Memo<K, V> {
  private @Nullable Entry<K, V> latest;

  private record Entry<K, V>(K key, V value) {}

  public synchronized V get(K key, Supplier<V> compute) {
    if (latest == null || !latest.key().equals(key)) {
      latest = new Entry<>(key, compute.get());
    }
    return latest.value();
  }
}
