package dev.weir.lake.locks;

import dev.weir.base.Cancellation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** All the locks of one lake, in a file or on its database's server. Thread-safe. */
public interface LockSpace extends AutoCloseable {
  /** A new holder, which has no lock yet. */
  NamedLocks open();

  /** Whether anyone has a lock now. This creates nothing. */
  boolean isHeld(String name);

  /**
   * Takes any number of names at once, or none if another claim has one of them.
   *
   * @param note tells others who has them
   */
  Optional<Hold> tryClaim(List<String> names, String note);

  /** The notes of the claims that are held now. */
  List<String> notes();

  /**
   * Makes a command present since a moment, unless all are excluded. It needs no right to write.
   */
  Optional<Hold> tryEnter(long moment);

  /** The earliest moment, up to the given one, since which a command is present. */
  OptionalLong earliest(long now);

  /** Keeps every command from entering. Empty if one is present. */
  Optional<Hold> tryExcludeAll();

  /**
   * Refuses to go on if anything that is held through this object has been lost. Inside a
   * transaction on the same connection, what holds now holds until that commits.
   */
  void requireIntact();

  /** The time between two tries. */
  Duration interval();

  /** Waits before another try. The system's and the server's own waiting cannot be cancelled. */
  default void pause() {
    Pause.of(interval());
  }

  /**
   * Tries until it has something.
   *
   * @param waiting told once, if the first try fails
   */
  default <T> T await(Supplier<Optional<T>> attempt, Cancellation cancellation, Runnable waiting) {
    Optional<T> taken = attempt.get();
    if (taken.isEmpty()) {
      waiting.run();
    }
    while (taken.isEmpty()) {
      cancellation.check();
      pause();
      taken = attempt.get();
    }
    return taken.get();
  }

  /** Takes one lock, unless it is taken. */
  default Optional<Hold> tryLock(String name) {
    NamedLocks holder = open();
    boolean taken = false;
    try {
      taken = holder.tryLock(List.of(name));
      return taken ? Optional.of(holder) : Optional.empty();
    } finally {
      if (!taken) {
        holder.close();
      }
    }
  }

  /** Takes one lock, and waits for it if need be. */
  default Hold lock(String name, Cancellation cancellation) {
    return await(() -> tryLock(name), cancellation, () -> {});
  }

  /** Ends the connection that the locks are on, if there is one. */
  @Override
  void close();
}
