package dev.weir.lake;

import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.lake.database.Database;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.iceberg.Grafts;
import dev.weir.lake.iceberg.Metadata;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.tree.TreeFiles;
import dev.weir.lake.warehouse.NewFiles;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** One attempt to publish a stage: write the metadata, sync it all, and commit once. */
final class Publication {
  private final Database database;
  private final Catalog catalog;
  private final Stage stage;
  private final SortedMap<RelationName, Change> changes = new TreeMap<>();
  private final Map<RelationName, Pointer> pointers = new HashMap<>();
  private final List<NewFiles> files = new ArrayList<>();

  /** The commit that was sent to the database, after which only the database knows its fate. */
  private long sent;

  Publication(Database database, Catalog catalog, Stage stage, Set<RelationName> relations) {
    this.database = database;
    this.catalog = catalog;
    this.stage = stage;
    relations.forEach(this::include);
  }

  /**
   * Publishes the changes.
   *
   * @param stillValid asked in the transaction; if it is not, the result is a conflict
   * @param inCommit more statements for the same transaction, given the commit's id
   */
  PublishResult run(Set<RelationName> read, BooleanSupplier stillValid, LongConsumer inCommit) {
    if (changes.isEmpty()) {
      return new PublishResult.NothingToPublish();
    }
    files.addAll(Change.filesOf(changes.values()));
    changes.values().stream()
        .map(Change::state)
        .filter(Objects::nonNull)
        .forEach(this::writeMetadata);
    stage.warehouse().sync(NewFiles.toSync(files));
    Opening.requireSharedStore(stage.home());
    Set<RelationName> concerned = new TreeSet<>(read);
    concerned.addAll(changes.keySet());
    // A REST catalog is asked about these anyway, when they are sent to it.
    changes.forEach(
        (name, change) -> {
          if (change.state() == null || change.state().content().modified()) {
            concerned.remove(name);
          }
        });
    if (catalog.line().isMain()) {
      database.refresh(concerned);
    }
    try {
      return database.writeAndGet(() -> commit(read, stillValid, inCommit));
    } catch (WeirException failure) {
      // A server, and a REST catalog, have been asked already.
      if (!database.isNetworked() && sent != 0 && catalog.hasCommit(sent, stage.runId())) {
        return new PublishResult.Committed(sent);
      }
      throw failure;
    }
  }

  Set<RelationName> relations() {
    return changes.keySet();
  }

  private void include(RelationName name) {
    Change change = stage.changes().get(name);
    if (change != null && changes.put(name, change) == null) {
      change.tied().forEach(this::include);
    }
  }

  private void writeMetadata(RelationState state) {
    Content content = state.content();
    String file = content.file();
    if (content.modified()) {
      Metadata metadata = state.metadata();
      NewFiles written = stage.newFiles(metadata);
      files.add(written);

      String next = metadata.nextFile(file);
      Storage.run("write", next, () -> metadata.write(written.io().newOutputFile(next)));
      file = next;
    }
    pointers.put(
        state.name(), new Pointer(state.name(), content.kind(), Objects.requireNonNull(file)));
  }

  /** The state's pointer, with the amendments that its table has had since the stage read it. */
  private Pointer amended(RelationState state, Change change, LakeVersion now) {
    for (RelationName name : change.tied().isEmpty() ? Set.of(state.name()) : change.tied()) {
      Pointer latest = now.state().pointers().get(name);
      if (latest == null || latest.amends() == null) {
        continue;
      }
      LakeTable table = now.findTable(name).orElseThrow();
      if (!table.identity().equals(state.identity())) {
        continue;
      }
      if (!state.content().modified()) {
        return new Pointer(state.name(), latest.kind(), latest.file(), latest.amends());
      }
      if (!latest.file().equals(state.content().file())) {
        TreeFiles written = new TreeFiles(stage.warehouse());
        TableState next =
            Grafts.amendedAs(((LakeTable) state).metadata(), table.metadata().current());
        String file = written.write(next, latest.file());
        written.sync();
        return new Pointer(state.name(), latest.kind(), file);
      }
    }
    return Objects.requireNonNull(pointers.get(state.name()));
  }

  /** Compaction moves a table's pointer, and spoils nothing that was computed from it. */
  private boolean hasSameRows(RelationName name, LakeVersion now) {
    Optional<String> before = stage.base().findTable(name).map(LakeTable::dataVersion);
    return before.isPresent() && before.equals(now.findTable(name).map(LakeTable::dataVersion));
  }

  private PublishResult commit(
      Set<RelationName> read, BooleanSupplier stillValid, LongConsumer inCommit) {
    database.locks().requireIntact();
    CatalogState seen = stage.base().state();
    CatalogState now = catalog.current();
    NavigableSet<RelationName> moved = new TreeSet<>();
    LakeVersion version = new LakeVersion(catalog, now);
    read.stream()
        .filter(name -> !seen.samePointer(now, name) && !hasSameRows(name, version))
        .forEach(moved::add);
    changes.keySet().stream().filter(name -> !seen.sameState(now, name)).forEach(moved::add);
    if (!moved.isEmpty() || !stillValid.getAsBoolean()) {
      return new PublishResult.Conflict(Collections.unmodifiableSortedSet(moved));
    }
    long commit = catalog.appendCommit(now, stage.runId(), Instant.now());
    changes.forEach(
        (name, change) -> {
          Pointer old = now.pointers().get(name);
          RelationState state = change.state();
          if (state != null) {
            catalog.move(commit, old, amended(state, change, version), state);
          } else if (old != null) {
            catalog.drop(commit, old);
          }
        });
    inCommit.accept(commit);
    files.forEach(NewFiles::keep);
    sent = commit;
    return new PublishResult.Committed(commit);
  }
}
