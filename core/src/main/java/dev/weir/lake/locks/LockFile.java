package dev.weir.lake.locks;

import dev.weir.base.Digest;
import dev.weir.lake.disk.Storage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Named locks, each one byte of a file, which the operating system frees when their process dies.
 * They exclude other threads as well as other processes.
 */
final class LockFile implements NamedLocks {
  /**
   * POSIX drops all of a process's locks on a file when it closes any descriptor of that file. So
   * everyone in this process must share one channel, which only a static table can ensure. It also
   * guards all the state of this class.
   */
  private static final Map<Object, Shared> OPEN = new HashMap<>();

  private final Path path;
  private final Object identity;
  private final Shared shared;
  private final Map<String, FileLock> held = new HashMap<>();
  private boolean closed;

  private static final class Shared {
    private final FileChannel channel;
    private int users;

    Shared(FileChannel channel) {
      this.channel = channel;
    }
  }

  private LockFile(Path path) throws IOException {
    this.path = path;
    this.identity =
        Objects.requireNonNullElse(
            Files.readAttributes(path, BasicFileAttributes.class).fileKey(), path);
    Shared existing = OPEN.get(identity);
    this.shared = existing != null ? existing : new Shared(openChannel(path));
    shared.users++;
    OPEN.put(identity, shared);
  }

  /** Opens the file, making it if it is absent. */
  static LockFile open(Path path) {
    synchronized (OPEN) {
      return Storage.get(
          "open the lock file",
          path,
          () -> {
            if (!Files.exists(path)) {
              Files.createDirectories(path.getParent());
              Files.write(path, new byte[0], StandardOpenOption.CREATE);
            }
            return new LockFile(path);
          });
    }
  }

  /** Whether anyone has a lock now. This creates nothing. */
  static boolean isHeld(Path path, String name) {
    if (!Files.exists(path)) {
      return false;
    }
    synchronized (OPEN) {
      try (LockFile file = open(path)) {
        // A shared lock, so that two who ask at once do not take each other for the holder.
        return !file.attempt(name, true);
      }
    }
  }

  @Override
  public boolean tryLock(List<String> names) {
    synchronized (OPEN) {
      for (int index = 0; index < names.size(); index++) {
        if (!attempt(names.get(index), false)) {
          names.subList(0, index).forEach(this::unlock);
          return false;
        }
      }
      return true;
    }
  }

  /** Takes a stretch of bytes under a name, unless any of them is taken. */
  boolean tryLock(String name, long position, long size) {
    synchronized (OPEN) {
      return attempt(name, position, size, false);
    }
  }

  /** Takes one byte in a way that needs no permission to write. */
  boolean tryShare(String name, long position) {
    synchronized (OPEN) {
      return attempt(name, position, 1, true);
    }
  }

  @Override
  public boolean isIntact() {
    return true;
  }

  @Override
  public void unlock(String name) {
    synchronized (OPEN) {
      FileLock lock = held.remove(name);
      if (lock != null) {
        Storage.run("free a lock in", path, lock::release);
      }
    }
  }

  @Override
  public void close() {
    synchronized (OPEN) {
      if (closed) {
        return;
      }
      closed = true;
      List.copyOf(held.keySet()).forEach(this::unlock);
      if (--shared.users == 0) {
        OPEN.remove(identity);
        Storage.run("close", path, shared.channel::close);
      }
    }
  }

  private boolean attempt(String name, boolean sharing) {
    long position = Long.parseLong(Digest.of(List.of(name)).substring(0, 15), 16);
    return attempt(name, position, 1, sharing);
  }

  private boolean attempt(String name, long position, long size, boolean sharing) {
    try {
      Storage.get(
              "take a lock in",
              path,
              () -> Optional.ofNullable(shared.channel.tryLock(position, size, sharing)))
          .ifPresent(lock -> held.put(name, lock));
      return held.containsKey(name);
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  private static FileChannel openChannel(Path path) throws IOException {
    return Files.isWritable(path)
        ? FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)
        : FileChannel.open(path, StandardOpenOption.READ);
  }
}
