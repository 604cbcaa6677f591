package dev.weir.load;

import dev.weir.base.Finding.Delivery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a load remembers about its feed. It is stored as JSON.
 *
 * @param position null before the first batch
 * @param whole if the last run took in the whole source, a digest of it
 * @param passedOver oldest first, so that a rejection can be undone
 */
record FeedMemory(@Nullable String position, @Nullable String whole, List<PassedOver> passedOver) {
  static final FeedMemory EMPTY = new FeedMemory(null, null, List.of());

  /** A rejected batch, between its positions. */
  record PassedOver(Delivery delivery, @Nullable String from, String until, long rows) {}
}
