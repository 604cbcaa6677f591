package dev.weir.model.statement;

import dev.weir.base.RelationName;
import dev.weir.lake.Relation;
import dev.weir.lake.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.locks.Lock;
import java.util.function.Supplier;

/**
 * One step's changes to the stage. It lets one step at a time change a relation, makes each
 * statement all or nothing, and can take changes back.
 */
final class Journal {
  /**
   * @param left the token of each relation after the change; empty if it had been dropped
   */
  private record Entry(Stage.Mark before, Map<RelationName, Optional<String>> left) {}

  private final StatementScope scope;
  private final Stage stage;
  private final List<Entry> entries = new ArrayList<>();
  private final Deque<Lock> held = new ArrayDeque<>();

  /** How many entries there were when the open transaction began. Negative if none is open. */
  private int transaction = -1;

  Journal(StatementScope scope) {
    this.scope = scope;
    this.stage = scope.stage();
  }

  /** Runs work that changes the named relations and no others. */
  <T> T change(Collection<RelationName> names, Supplier<T> work) {
    return locked(
        names,
        () -> {
          Stage.Mark before = stage.mark(names);
          Map<RelationName, Optional<String>> earlier = tokens(names);
          T result;
          try {
            result = work.get();
          } catch (RuntimeException failure) {
            stage.rollback(before);
            throw failure;
          }
          if (!tokens(names).equals(earlier)) {
            names.forEach(this::forgetRecipe);
            entries.add(new Entry(before, tokens(names)));
          }
          return result;
        });
  }

  SortedSet<RelationName> written() {
    SortedSet<RelationName> names = new TreeSet<>();
    entries.forEach(entry -> names.addAll(entry.left().keySet()));
    return names;
  }

  boolean inTransaction() {
    return transaction >= 0;
  }

  /** From now on, each relation that is changed stays locked until the transaction ends. */
  void begin() {
    if (!inTransaction()) {
      transaction = entries.size();
    }
  }

  void commit() {
    transaction = -1;
    release(0);
  }

  void rollback() {
    undoFrom(transaction);
    commit();
  }

  /** Takes back every change, but for those on which something else has built since. */
  void undoAll() {
    undoFrom(0);
    commit();
  }

  private void undoFrom(int first) {
    for (int index = entries.size() - 1; index >= first; index--) {
      Entry entry = entries.get(index);
      Set<RelationName> names = entry.left().keySet();
      boolean undone =
          locked(
              names,
              () -> {
                boolean untouched = tokens(names).equals(entry.left());
                if (untouched) {
                  stage.rollback(entry.before());
                }
                return untouched;
              });
      if (undone) {
        entries.remove(index);
      }
    }
  }

  private <T> T locked(Collection<RelationName> names, Supplier<T> work) {
    int before = held.size();
    if (inTransaction() || names.size() > 1) {
      take(scope.severalRelations());
    }
    names.forEach(name -> take(scope.lockOf(name)));
    try {
      return work.get();
    } finally {
      if (!inTransaction()) {
        release(before);
      }
    }
  }

  private void take(Lock lock) {
    lock.lock();
    held.push(lock);
  }

  private void release(int kept) {
    while (held.size() > kept) {
      held.pop().unlock();
    }
  }

  /** A relation that a statement has changed is no longer what its model gives. */
  private void forgetRecipe(RelationName name) {
    stage
        .find(name)
        .ifPresent(now -> stage.setProvenance(name, now.provenance().withFingerprint(null)));
  }

  private Map<RelationName, Optional<String>> tokens(Collection<RelationName> names) {
    Map<RelationName, Optional<String>> tokens = new TreeMap<>();
    names.forEach(name -> tokens.put(name, stage.find(name).map(Relation::token)));
    return tokens;
  }
}
