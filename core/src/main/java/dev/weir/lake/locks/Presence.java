package dev.weir.lake.locks;

import dev.weir.base.Cancellation;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells other processes that a command has the lake open, and since which moment. A moment is a
 * number that only rises.
 */
public final class Presence implements AutoCloseable {
  private final LockSpace locks;
  private final LongSupplier moment;
  private @Nullable Hold hold;

  public Presence(LockSpace locks, LongSupplier moment) {
    this.locks = locks;
    this.moment = moment;
  }

  /** Call it before reading what must stay. It creates nothing. */
  public synchronized void enter() {
    if (hold == null) {
      hold = locks.await(() -> locks.tryEnter(moment.getAsLong()), new Cancellation(), () -> {});
    }
  }

  /** Does some work as if the lake were closed, so that nobody waits for this command meanwhile. */
  public <T> T absentFor(Supplier<T> work) {
    close();
    try {
      return work.get();
    } finally {
      enter();
    }
  }

  /** The moment at which the earliest of the commands now present entered, if there is any. */
  public OptionalLong earliest() {
    return locks.earliest(moment.getAsLong());
  }

  @Override
  public synchronized void close() {
    if (hold != null) {
      hold.close();
      hold = null;
    }
  }
}
