package dev.weir.lake.rest;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.lake.database.CatalogEntry;
import dev.weir.lake.database.Database;
import dev.weir.lake.locks.Pause;
import dev.weir.lake.upkeep.Moments;
import dev.weir.lake.upkeep.Needs;
import dev.weir.lake.upkeep.TableFolders;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** Takes a pending transaction through the catalog and into the lake's state, under the lock. */
record Delivery(Database database, RestCatalog catalog, MetadataFiles files, Pending pending) {
  private static final int ATTEMPTS = 3;
  private static final Duration PAUSE = Duration.ofMillis(300);

  /** Sends a transaction that has just been stored. */
  TableCommit.Result send() {
    return deliver(TableCommit::run);
  }

  /** Finishes one that was left, or gives it up if the catalog can no longer take it. */
  void resume() {
    deliver(TableCommit::resume);
  }

  private TableCommit.Result deliver(Function<TableCommit, TableCommit.Result> commit) {
    Plan plan = pending.plan();
    TableCommit.Result result;
    try {
      result = commit.apply(new TableCommit(catalog, files, plan));
    } catch (Refusal refusal) {
      throw unfinished("Whether the catalog has taken a commit is unknown.", refusal);
    }
    if (!result.anyLanded() && !result.refused().isEmpty()) {
      fenced(() -> pending.delete(database));
      return result;
    }
    Set<Name> untouched = new TreeSet<>();
    result.refused().forEach(step -> untouched.addAll(List.of(step.at(), step.to())));
    Plan rest = plan.without(untouched);
    List<Served> rows = finish(new Finishing(catalog, files, rest, result.landed()));
    fenced(() -> record(rest, rows, untouched));
    return result;
  }

  private List<Served> finish(Finishing steps) {
    for (int attempt = 1; ; attempt++) {
      try {
        return steps.run();
      } catch (Refusal refusal) {
        if (attempt == ATTEMPTS || (refusal.isDefinite() && refusal.status() != Refusal.CONFLICT)) {
          throw unfinished(
              "The catalog has a commit's tables, but not yet all of its views, drops and renames.",
              refusal);
        }
        Pause.of(PAUSE);
      }
    }
  }

  /** A table that the catalog has refused keeps its former state, load state included. */
  private void record(Plan done, List<Served> rows, Set<Name> untouched) {
    long before = Moments.now(database);
    SortedMap<Name, Served> former = untouched.isEmpty() ? new TreeMap<>() : Served.all(database);
    pending.statements().forEach(database::execute);
    for (Name name : untouched) {
      database.execute(
          "DELETE FROM weir_changes WHERE line = 0 AND commit_id > ? AND namespace = ? AND name = ?",
          before,
          name.namespace(),
          name.name());
      CatalogEntry.delete(database, name.namespace(), name.name());
      Optional.ofNullable(former.get(name)).ifPresent(row -> row.entry().insert(database, null));
    }
    done.leaving().forEach(name -> Served.delete(database, name));
    rows.forEach(row -> row.store(database));
    rows.forEach(this::claimFolder);
    pending.delete(database);
  }

  /** The sweep is to reach the server's files too, where they are not beside the lake's. */
  private void claimFolder(Served row) {
    Optional.ofNullable(row.served())
        .filter(file -> !file.equals(Served.MOVED))
        .map(Needs::folderOf)
        .filter(folder -> !folder.equals(Needs.folderOf(row.file())))
        .ifPresent(folder -> TableFolders.claim(database, files.warehouse(), folder));
  }

  /** If the lock is lost, the next writer does this in its place. */
  private void fenced(Runnable statements) {
    database.write(
        () -> {
          database.locks().requireIntact();
          statements.run();
        });
  }

  private static WeirException unfinished(String message, Refusal refusal) {
    Problem cause = refusal.problem();
    return new Problem(ErrorCode.CATALOG_ERROR, message, null, List.of(cause.message()), null)
        .withDetails(Optional.ofNullable(cause.hint()).stream().toList())
        .withHint(
            "The commit is saved. The next command that writes finishes it, and loads nothing twice.")
        .toException();
  }
}
