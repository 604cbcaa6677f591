package dev.weir.lake.disk;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells other processes that a command has the lake open, and since which moment. A moment is a
 * number that only rises. Each has a stretch of the lock file, in which the command locks a byte.
 */
public final class Presence implements AutoCloseable {
  /** Past the bytes of all named locks. */
  private static final long START = 1L << 61;

  private static final long STRETCH = 1L << 20;
  private static final String NAME = "presence";

  private final Path path;
  private final LongSupplier moment;
  private @Nullable LockFile file;

  public Presence(Path lockFile, LongSupplier moment) {
    this.path = lockFile;
    this.moment = moment;
  }

  /** Call it before reading what must stay. It creates nothing. */
  public synchronized void enter() {
    if (file != null || !Files.exists(path)) {
      return;
    }
    LockFile opened = LockFile.open(path);
    file = opened;
    while (!opened.tryShare(NAME, position() + ThreadLocalRandom.current().nextLong(STRETCH))) {
      LockFile.pause();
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
    try (LockFile probe = LockFile.open(path)) {
      long low = 0;
      long high = moment.getAsLong();
      if (isFreeThrough(probe, high)) {
        return OptionalLong.empty();
      }
      while (low < high) {
        long middle = (low + high) / 2;
        if (isFreeThrough(probe, middle)) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return OptionalLong.of(low);
    }
  }

  /** Keeps every command from entering until a lock file is closed. False if one is present. */
  public static boolean tryExcludeAll(LockFile file) {
    return file.tryLock(NAME, START, START);
  }

  @Override
  public synchronized void close() {
    if (file != null) {
      file.close();
      file = null;
    }
  }

  private long position() {
    return START + moment.getAsLong() * STRETCH;
  }

  private static boolean isFreeThrough(LockFile probe, long last) {
    boolean free = probe.tryLock(NAME, START, (last + 1) * STRETCH);
    probe.unlock(NAME);
    return free;
  }
}
