package dev.weir.lake.locks;

import dev.weir.lake.disk.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The locks of a lake on one machine, as bytes of a file. The notes of claims lie beside it. Each
 * moment has a stretch of the file, in which a command that is present locks a byte.
 */
public final class FileLocks implements LockSpace {
  /** Past the bytes of all named locks. */
  private static final long START = 1L << 61;

  private static final long STRETCH = 1L << 20;
  private static final String PRESENCE = "presence";
  private static final String NOTE = ".json";

  private final Path path;

  public FileLocks(Path path) {
    this.path = path;
  }

  @Override
  public NamedLocks open() {
    return LockFile.open(path);
  }

  @Override
  public boolean isHeld(String name) {
    return LockFile.isHeld(path, name);
  }

  /** A note counts only while the lock of the same name is held. */
  @Override
  public Optional<Hold> tryClaim(List<String> names, String text) {
    // A look at the notes deletes the dead ones.
    notes();
    String id = UUID.randomUUID().toString();
    Path note = path.resolveSibling(id + NOTE);
    List<String> all = new ArrayList<>(List.of(id));
    all.addAll(names);
    return attempt(file -> file.tryLock(all) && leave(note, text))
        .map(
            hold ->
                () -> {
                  note.toFile().delete();
                  hold.close();
                });
  }

  /** The notes that killed processes left are deleted on the way. */
  @Override
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    for (Path other : Storage.get("list the locks in", path, this::siblings)) {
      String name = other.getFileName().toString();
      if (!isHeld(name.substring(0, Math.max(0, name.indexOf('.'))))) {
        other.toFile().delete();
      } else if (name.endsWith(NOTE)) {
        read(other).ifPresent(notes::add);
      }
    }
    return notes;
  }

  /** Without a lock file nobody has written here, and a reader creates none. */
  @Override
  public Optional<Hold> tryEnter(long moment) {
    if (!Files.exists(path)) {
      return Optional.of(() -> {});
    }
    long position = START + moment * STRETCH + ThreadLocalRandom.current().nextLong(STRETCH);
    return attempt(file -> file.tryShare(PRESENCE, position));
  }

  @Override
  public OptionalLong earliest(long now) {
    try (LockFile probe = LockFile.open(path)) {
      long low = 0;
      long high = now;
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

  @Override
  public Optional<Hold> tryExcludeAll() {
    return attempt(file -> file.tryLock(PRESENCE, START, START));
  }

  @Override
  public void requireIntact() {
    // The operating system takes no lock from a process that lives.
  }

  @Override
  public Duration interval() {
    return Duration.ofMillis(20);
  }

  @Override
  public void close() {
    // Each holder closes the file for itself.
  }

  private Optional<Hold> attempt(Predicate<LockFile> taking) {
    LockFile file = LockFile.open(path);
    boolean taken = false;
    try {
      taken = taking.test(file);
      return taken ? Optional.of(file) : Optional.empty();
    } finally {
      if (!taken) {
        file.close();
      }
    }
  }

  private static boolean leave(Path note, String text) {
    Path draft = note.resolveSibling(note.getFileName() + ".draft");
    Storage.run(
        "write",
        note,
        () -> Files.move(Files.writeString(draft, text), note, StandardCopyOption.ATOMIC_MOVE));
    return true;
  }

  private List<Path> siblings() throws IOException {
    if (!Files.exists(path)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(path.getParent())) {
      return entries.filter(entry -> !entry.equals(path)).sorted().toList();
    }
  }

  private static Optional<String> read(Path note) {
    try {
      return Optional.of(Files.readString(note));
    } catch (IOException holderHasJustFinished) {
      return Optional.empty();
    }
  }

  private static boolean isFreeThrough(LockFile probe, long last) {
    boolean free = probe.tryLock(PRESENCE, START, (last + 1) * STRETCH);
    probe.unlock(PRESENCE);
    return free;
  }
}
