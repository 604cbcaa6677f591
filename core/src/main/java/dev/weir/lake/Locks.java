package dev.weir.lake;

import dev.weir.base.Cancellation;
import dev.weir.base.Json;
import dev.weir.base.RelationName;
import dev.weir.lake.disk.LockFile;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.refs.Line;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The relations that one run has taken. They are free again on closing, or if its process dies. */
public final class Locks implements AutoCloseable {
  private static final String NOTE = ".json";

  private final Path path;
  private final LockFile file;

  /** Says who has the relations. It counts only while the lock of the same name is held. */
  private final Path note;

  private Locks(Path path) {
    this.path = path;
    this.file = LockFile.open(path);
    this.note = path.resolveSibling(UUID.randomUUID() + NOTE);
  }

  /** Takes all of the relations at once, so that no two runs can wait for each other. */
  static Locks take(
      Path path, LockHolder run, Cancellation cancellation, Consumer<LockHolder> waiting) {
    Locks locks = new Locks(path);
    try {
      locks.await(run, cancellation, waiting);
      return locks;
    } catch (RuntimeException failure) {
      locks.close();
      throw failure;
    }
  }

  /** Returns once no run has any locks. */
  static void awaitAll(Path path, Cancellation cancellation, Consumer<LockHolder> waiting) {
    Set<Path> seen = new HashSet<>();
    try (Locks none = new Locks(path)) {
      for (List<Path> notes = none.liveNotes(); !notes.isEmpty(); notes = none.liveNotes()) {
        notes.stream().filter(seen::add).forEach(note -> read(note).ifPresent(waiting));
        cancellation.check();
        LockFile.pause();
      }
    }
  }

  @Override
  public void close() {
    note.toFile().delete();
    file.close();
  }

  private void await(LockHolder run, Cancellation cancellation, Consumer<LockHolder> waiting) {
    List<String> names = new ArrayList<>(List.of(lockName(note)));
    String prefix =
        run.line() == Line.MAIN.id() ? "relation " : "line " + run.line() + " relation ";
    run.relations().forEach(relation -> names.add(prefix + Pointer.key(relation)));
    Set<RelationName> wanted = Set.copyOf(run.relations());
    Set<Path> seen = new HashSet<>();
    while (true) {
      cancellation.check();
      List<Path> notes = liveNotes();
      if (file.tryLock(names)) {
        break;
      }
      for (Path other : notes) {
        if (seen.add(other)) {
          read(other)
              .filter(holder -> holder.line() == run.line())
              .filter(holder -> holder.relations().stream().anyMatch(wanted::contains))
              .ifPresent(waiting);
        }
      }
      LockFile.pause();
    }
    Path draft = note.resolveSibling(lockName(note) + ".draft");
    Storage.run(
        "write",
        note,
        () ->
            Files.move(
                Files.writeString(draft, Json.write(run)), note, StandardCopyOption.ATOMIC_MOVE));
  }

  /** The notes of running holders. Those that killed processes left are deleted on the way. */
  private List<Path> liveNotes() {
    List<Path> live = new ArrayList<>();
    for (Path other : Storage.get("list the locks in", path, this::siblings)) {
      if (!LockFile.isHeld(path, lockName(other))) {
        other.toFile().delete();
      } else if (other.toString().endsWith(NOTE)) {
        live.add(other);
      }
    }
    return live;
  }

  private List<Path> siblings() throws IOException {
    try (Stream<Path> entries = Files.list(path.getParent())) {
      return entries.filter(entry -> !entry.equals(path)).sorted().toList();
    }
  }

  private static Optional<LockHolder> read(Path note) {
    try {
      return Optional.of(Json.read(Files.readString(note), LockHolder.class));
    } catch (IOException holderHasJustFinished) {
      return Optional.empty();
    }
  }

  private static String lockName(Path note) {
    String name = note.getFileName().toString();
    return name.substring(0, Math.max(0, name.indexOf('.')));
  }
}
