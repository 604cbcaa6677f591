package dev.weir.load.source;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One connection to a feed, used by one thread. */
public interface FeedReader extends AutoCloseable {
  /**
   * The delivery that follows a position. It is called until it gives nothing, so a reader stops at
   * what its source held when it was opened. Into a table that does not exist yet, even an empty
   * source should give one batch, for its columns.
   *
   * @param from null for the beginning. It is not always the position of the last batch.
   * @param until if not null, the position at which a batch from {@code from} ended in an earlier
   *     run. Someone has approved or rejected that batch, so this one ends there too and leaves
   *     what has come since to the next. A source that cannot go back may ignore it.
   */
  Optional<Batch> next(@Nullable String from, @Nullable String until);

  @Override
  void close();
}
