package dev.weir.lake;

import dev.weir.base.Cancellation;
import dev.weir.base.Json;
import dev.weir.base.RelationName;
import dev.weir.lake.locks.Hold;
import dev.weir.lake.locks.LockSpace;
import dev.weir.lake.refs.Line;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The relations that one run has taken. They are free again on closing, or if its process dies. */
public final class Locks implements AutoCloseable {
  private final Hold claim;

  private Locks(Hold claim) {
    this.claim = claim;
  }

  /** Takes all of the relations at once, so that no two runs can wait for each other. */
  static Locks take(
      LockSpace space, LockHolder run, Cancellation cancellation, Consumer<LockHolder> waiting) {
    String prefix =
        run.line() == Line.MAIN.id() ? "relation " : "line " + run.line() + " relation ";
    List<String> names = run.relations().stream().map(name -> prefix + Pointer.key(name)).toList();
    Set<RelationName> wanted = Set.copyOf(run.relations());
    Set<String> seen = new HashSet<>();
    while (true) {
      cancellation.check();
      Optional<Hold> claim = space.tryClaim(names, Json.write(run));
      if (claim.isPresent()) {
        return new Locks(claim.get());
      }
      unseen(space.notes(), seen)
          .filter(holder -> holder.line() == run.line())
          .filter(holder -> holder.relations().stream().anyMatch(wanted::contains))
          .forEach(waiting);
      space.pause();
    }
  }

  /** Returns once no run has any locks. */
  static void awaitAll(LockSpace space, Cancellation cancellation, Consumer<LockHolder> waiting) {
    Set<String> seen = new HashSet<>();
    for (List<String> notes = space.notes(); !notes.isEmpty(); notes = space.notes()) {
      unseen(notes, seen).forEach(waiting);
      cancellation.check();
      space.pause();
    }
  }

  @Override
  public void close() {
    claim.close();
  }

  private static Stream<LockHolder> unseen(List<String> notes, Set<String> seen) {
    return notes.stream().filter(seen::add).map(note -> Json.read(note, LockHolder.class));
  }
}
