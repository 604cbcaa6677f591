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
 * @param taken what the last run that moved the position read; null before the first
 */
record FeedMemory(
    @Nullable String position,
    @Nullable String whole,
    List<PassedOver> passedOver,
    @Nullable Taken taken) {
  static final FeedMemory EMPTY = new FeedMemory(null, null, List.of(), null);

  /** The batches that one run took in after a position, so that its rollback can reject them. */
  record Taken(@Nullable String after, List<Delivery> batches) {}

  /** A rejected batch, between its positions. */
  record PassedOver(Delivery delivery, @Nullable String from, String until, long rows) {}
}
