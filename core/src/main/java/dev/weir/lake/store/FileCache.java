package dev.weir.lake.store;

import dev.weir.base.Cancellation;
import dev.weir.base.Digest;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.locks.FileLocks;
import dev.weir.lake.locks.Hold;
import dev.weir.lake.locks.LockSpace;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;

/**
 * Copies of a store's immutable files, in a folder that threads and processes share, and never more
 * bytes of them than a bound.
 *
 * <p>A reader holds a file by a hard link in a folder of its own. So no eviction can take the file
 * from under it, the count of links tells who must be spared, and a killed process's holds go with
 * its folder. A file has its whole size from the moment that room is made for it, and its name only
 * once it is complete and synced.
 */
final class FileCache implements AutoCloseable {
  private static final String DRAFT = ".part";
  private static final String LOCK = "cache";

  private static final String CACHE_TAG = "Signature: 8a477f597d28d172789f06886806bc55\n";

  private final Path folder;
  private final Path files;
  private final LockSpace locks;
  private final CacheRoom room;
  private final PrivateFolder holds;
  private boolean isMade;

  /** Gives the bytes of a file. */
  @FunctionalInterface
  interface Source {
    void writeTo(OutputStream output) throws IOException;
  }

  FileCache(Path folder, long bound) {
    this.folder = folder;
    this.files = folder.resolve("files");
    this.locks = new FileLocks(folder.resolve("locks"));
    this.room = new CacheRoom(folder.resolve("usage"), files, folder.resolve("held"), bound);
    this.holds = new PrivateFolder(folder.resolve("held"));
  }

  /** The folder of the links that {@link #hold} gives. */
  Path holdsFolder() {
    return holds.path();
  }

  /** Where the whole copy of an object is, if there is one. It may go at any time. */
  Path place(String key) {
    return files.resolve(
        Digest.of(List.of(key)).substring(0, 32) + "." + FilenameUtils.getExtension(key));
  }

  /** The content of a small file. */
  Optional<byte[]> read(String key) {
    return using(
        () -> {
          try {
            return Optional.of(Files.readAllBytes(touch(place(key))));
          } catch (NoSuchFileException absent) {
            return Optional.empty();
          }
        });
  }

  /**
   * Holds some files, or the room for them. Each must go through {@link #fill} before it is read,
   * and is let go by deleting its link.
   *
   * @param sizes by key
   * @return the links by key; empty if there is no room for all of them
   */
  Optional<Map<String, Path>> hold(Map<String, Long> sizes) {
    return locked(
        () -> {
          Map<String, Path> links = new LinkedHashMap<>();
          Map<String, Long> missing = new LinkedHashMap<>();
          for (Map.Entry<String, Long> file : sizes.entrySet()) {
            Optional<Path> present = present(file.getKey(), file.getValue());
            if (present.isPresent()) {
              links.put(file.getKey(), Files.createLink(holds.newName(), touch(present.get())));
            } else {
              missing.put(file.getKey(), file.getValue());
            }
          }
          if (!missing.isEmpty() && !room.take(missing.values())) {
            links.values().forEach(link -> link.toFile().delete());
            return Optional.empty();
          }
          for (Map.Entry<String, Long> file : missing.entrySet()) {
            Path draft = PrivateFolder.makeFile(draft(file.getKey()));
            try (RandomAccessFile empty = new RandomAccessFile(draft.toFile(), "rw")) {
              empty.setLength(file.getValue());
            }
            links.put(file.getKey(), Files.createLink(holds.newName(), draft));
          }
          return Optional.of(links);
        });
  }

  /** Gives a held file its content, unless it has it or another reader is at it. */
  void fill(String key, Path link, Source source, Cancellation cancellation) {
    using(
        () -> {
          if (isSame(place(key), link)) {
            return link;
          }
          try (Hold ignored = locks.lock(key, cancellation)) {
            if (!isSame(place(key), link)) {
              try (FileChannel channel = FileChannel.open(link, StandardOpenOption.WRITE)) {
                source.writeTo(Channels.newOutputStream(channel));
                channel.force(false);
              }
              locked(() -> isSame(draft(key), link) ? rename(key) : link);
            }
            return link;
          }
        });
  }

  /** Keeps a file that the store has, if there is room. It may be moved away for that. */
  void add(String key, Path file) {
    using(
        () -> {
          try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
            channel.force(false);
          }
          return touch(Files.setPosixFilePermissions(file, PrivateFolder.OWNER_ONLY));
        });
    if (!locked(() -> moveIn(key, file))) {
      copyIn(key, file);
    }
  }

  /** False if the file is on another disk. */
  private boolean moveIn(String key, Path file) throws IOException {
    Files.deleteIfExists(place(key));
    try {
      if (room.take(List.of(Files.size(file)))) {
        Files.move(file, place(key), StandardCopyOption.ATOMIC_MOVE);
      }
      return true;
    } catch (AtomicMoveNotSupportedException anotherDisk) {
      return false;
    }
  }

  private void copyIn(String key, Path file) {
    for (Path link : hold(Map.of(key, file.toFile().length())).orElse(Map.of()).values()) {
      try {
        fill(key, link, output -> Files.copy(file, output), new Cancellation());
      } finally {
        link.toFile().delete();
      }
    }
  }

  /** Makes a file the next to be evicted, so that one long scan does not empty the cache. */
  void demote(Path link) {
    link.toFile().setLastModified(0);
  }

  void remove(Collection<String> keys) {
    if (keys.stream().anyMatch(key -> Files.exists(place(key)))) {
      locked(
          () -> {
            keys.forEach(key -> place(key).toFile().delete());
            return keys;
          });
    }
  }

  /** Deletes every copy, those that killed processes held included. */
  void clear() {
    locked(room::empty);
  }

  /** The same, unless this cache has been cleared for this reason before. */
  void clearOnce(String reason) {
    Path note = folder.resolve("cleared-" + reason);
    if (!Files.exists(note)) {
      clear();
      using(() -> Files.write(note, new byte[0]));
    }
  }

  /** The bytes that its files take now. */
  long used() {
    return locked(room::measure);
  }

  /** A copy whose size is wrong has been damaged, and goes. */
  private Optional<Path> present(String key, long size) throws IOException {
    for (Path file : List.of(place(key), draft(key))) {
      if (Files.exists(file) && Files.size(file) == size) {
        return Optional.of(file);
      }
      Files.deleteIfExists(file);
    }
    return Optional.empty();
  }

  private Path draft(String key) {
    return Path.of(place(key) + DRAFT);
  }

  private Path rename(String key) throws IOException {
    return Files.move(draft(key), place(key), StandardCopyOption.ATOMIC_MOVE);
  }

  private static Path touch(Path file) throws IOException {
    return Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
  }

  private static boolean isSame(Path file, Path link) throws IOException {
    try {
      return Files.isSameFile(file, link);
    } catch (NoSuchFileException absent) {
      return false;
    }
  }

  private synchronized <T> T locked(Storage.Access<T> work) {
    return using(
        () -> {
          if (!isMade) {
            PrivateFolder.make(folder);
            PrivateFolder.make(files);
            // Neither git nor a backup program is to take the rows elsewhere.
            Files.writeString(folder.resolve(".gitignore"), "*\n");
            Files.writeString(folder.resolve("CACHEDIR.TAG"), CACHE_TAG);
            isMade = true;
          }
          try (Hold ignored = locks.lock(LOCK, new Cancellation())) {
            return work.get();
          }
        });
  }

  private <T> T using(Storage.Access<T> work) {
    try {
      return work.get();
    } catch (IOException failure) {
      throw Problem.of(ErrorCode.STORAGE_ERROR, "Cannot use the cache in %s.", folder)
          .withDetails(List.of(failure.getClass().getSimpleName() + ": " + failure.getMessage()))
          .withHint(
              "It needs a disk with room and hard links. Under 'cache' in weir.yml, 'path' names"
                  + " another folder and 'size' a lower bound.")
          .toException(failure);
    }
  }

  @Override
  public void close() throws IOException {
    holds.close();
  }
}
