package dev.weir.lake.erasure;

import dev.weir.base.Cancellation;
import dev.weir.base.Digest;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.lake.database.Database;
import dev.weir.lake.locks.Hold;
import dev.weir.lake.locks.LockSpace;
import dev.weir.lake.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The erasures of a whole lake. No rollback, merge or expiry touches them. */
public final class Erasures {
  private static final String LOCK = "erasure";

  private final Database database;

  /** How far an erasure has come. Loads heed it in every state. */
  public enum State {
    /** The tables are as they were. */
    PENDING,
    /** No state of the lake has the people, but their old files may still be on the disk. */
    SWAPPED,
    DONE;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Erasures(Database database) {
    this.database = database;
  }

  /** Takes the lock that one process holds while it erases. Take it before opening the lake. */
  public static Hold lock(LockSpace locks, Cancellation cancellation, Runnable waiting) {
    return locks.await(() -> locks.tryLock(LOCK), cancellation, waiting);
  }

  /** Every erasure, oldest first. */
  public List<Erasure> list() {
    return select("");
  }

  /** Those in one state, oldest first. */
  public List<Erasure> list(State state) {
    return select("WHERE state = " + Sql.literal(state.word()));
  }

  /** Records new erasures, all or none. */
  public void begin(List<Erasure> erasures) {
    database.write(() -> erasures.forEach(erasure -> store(erasure, State.PENDING)));
  }

  /**
   * Takes over, as still to be done, the erasures of a lake that this one replaces.
   *
   * @return how many this one lacked
   */
  public long adopt(Erasures replaced) {
    Set<String> known = list().stream().map(Erasure::id).collect(Collectors.toSet());
    List<Erasure> lacking =
        replaced.list().stream().filter(each -> !known.contains(each.id())).toList();
    lacking.forEach(erasure -> store(erasure, State.PENDING));
    return lacking.size();
  }

  /** Stores an erasure, in the place of the one with its id. */
  public void store(Erasure erasure, State state) {
    database.execute(
        """
        INSERT INTO weir_forgotten (id, state, entry) VALUES (?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET state = excluded.state, entry = excluded.entry
        """,
        erasure.id(),
        state.word(),
        Json.write(erasure));
  }

  /** Refuses to go on while an erasure is unfinished. */
  public void requireFinished() {
    if (isUnfinished()) {
      throw Problem.of(ErrorCode.ERASURE_UNFINISHED, "An erasure of this lake is not finished.")
          .withHint("`weir forget --resume` finishes it.")
          .toException();
    }
  }

  /** The same, unless a process is at work on it, so that readers are not blocked. */
  public void requireAttended() {
    if (isUnfinished() && !database.locks().isHeld(LOCK)) {
      requireFinished();
    }
  }

  private boolean isUnfinished() {
    String unfinished = "SELECT count(*) FROM weir_forgotten WHERE state <> ?";
    return database.number(unfinished, State.DONE.word()) > 0;
  }

  private List<Erasure> select(String condition) {
    return database.list(
        "SELECT entry FROM weir_forgotten " + condition + " ORDER BY id",
        row -> Json.read(row.getString(1), Erasure.class));
  }

  /** Empties this machine's cache, unless it has been since any erasure last began or moved on. */
  public void reach(Store store) {
    List<String> states = new ArrayList<>();
    for (State state : State.values()) {
      list(state).forEach(erasure -> states.add(erasure.id() + " " + state));
    }
    if (!states.isEmpty()) {
      store.clearCacheOnce(Digest.of(states).substring(0, 16));
    }
  }
}
