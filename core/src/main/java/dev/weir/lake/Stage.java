package dev.weir.lake;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.iceberg.Grafts;
import dev.weir.lake.iceberg.Metadata;
import dev.weir.lake.iceberg.TableShapes;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.iceberg.ViewState;
import dev.weir.lake.warehouse.NewFiles;
import dev.weir.lake.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * A run's changes on top of one version of the lake. Threads may work on different relations at
 * once, and may read any relation at any time.
 */
public final class Stage extends Overlay implements StagedWork {
  private final Catalog catalog;
  private final LakeHome home;
  private final Compression compression;
  private final SavedStages savedStages;
  private final Collection<NewFiles> written = new ConcurrentLinkedQueue<>();

  /** The state of some relations at one moment. */
  public static final class Mark {
    private final Map<RelationName, Optional<Change>> changes = new HashMap<>();

    private Mark() {}
  }

  Stage(
      String runId,
      LakeVersion base,
      Catalog catalog,
      Compression compression,
      SavedStages savedStages) {
    super(runId, base);
    this.catalog = catalog;
    this.home = catalog.home();
    this.compression = compression;
    this.savedStages = savedStages;
  }

  /**
   * Begins to create a table, or to rebuild one with no rows, or to put one in a view's place. A
   * rebuilt table keeps its identity, history and provenance, and the field ids of columns whose
   * name is the same and whose type is compatible.
   *
   * @param schema its field ids need only be distinct; write files by {@link TableEdit#schema}
   * @param spec a partition spec built on that schema
   */
  public TableEdit replace(RelationName name, Schema schema, PartitionSpec spec) {
    refuseIfLent(name);
    RelationState old = stateOf(name).orElse(null);
    if (old instanceof LakeTable table) {
      Optional<TableMetadata> rebuilt = TableShapes.rebuild(writable(table), schema, spec);
      if (rebuilt.isPresent()) {
        return new TableEdit(
            this,
            name,
            old,
            new TableState(table.metadata().origin(), rebuilt.get()),
            TableEdit.Start.REBUILT);
      }
    }
    TableMetadata created =
        catalog.announce(name, TableShapes.create(home.newFolder(name), schema, spec));
    return new TableEdit(this, name, old, new TableState(null, created), TableEdit.Start.CREATED);
  }

  /** Begins to change a table that exists. */
  public TableEdit edit(RelationName name) {
    refuseIfLent(name);
    LakeTable table =
        findTable(name).orElseThrow(() -> new IllegalArgumentException("No table " + name));
    return new TableEdit(
        this,
        name,
        table,
        new TableState(table.metadata().origin(), writable(table)),
        TableEdit.Start.EXISTING);
  }

  /** Creates or redefines a view, or puts one in a table's place. The same again is no change. */
  public LakeView defineView(
      RelationName name, String sql, Schema columns, Map<String, String> properties) {
    ViewState.Definition definition =
        new ViewState.Definition(name.schema(), sql, columns, properties);
    RelationState old = stateOf(name).orElse(null);
    if (!(old instanceof LakeView view)) {
      ViewState created = ViewState.create(home.newFolder(name), definition);
      return (LakeView) put(name, old, Content.changed(warehouse(), null, created), List.of());
    }
    Content next =
        Content.changed(warehouse(), view.content().file(), view.metadata().redefine(definition));
    if (next.dataVersion().equals(view.dataVersion())
        && next.metadata().get().schema().sameSchema(view.schema())
        && next.metadata().get().properties().equals(view.properties())) {
      return view;
    }
    return (LakeView) put(name, view, next, List.of());
  }

  /**
   * Sets the provenance of a relation that exists. Other changes leave it as it is, except that a
   * fingerprint from an earlier run lapses when the data version moves.
   */
  public void setProvenance(RelationName name, Provenance provenance) {
    RelationState state = require(name);
    if (!provenance.equals(state.provenance())) {
      Change old = changeOf(name);
      RelationState next = RelationState.staged(state.name(), state.content(), provenance);
      changes().put(name, new Change(next, old.files(), old.tied()));
    }
  }

  /** Drops a relation if it exists. Its files stay, for earlier lake commits. */
  public void drop(RelationName name) {
    Set<RelationName> tied = changeOf(name).tied();
    if (tied.isEmpty() && !base().names().contains(name)) {
      changes().remove(name);
    } else {
      changes().put(name, new Change(null, List.of(), tied));
    }
  }

  /** Gives a relation a name that is free. Publishing either name publishes both. */
  public void rename(RelationName from, RelationName to) {
    RelationState state = require(from);
    if (!from.equals(to) && stateOf(to).isPresent()) {
      throw Problem.of(ErrorCode.DUPLICATE_NAME, "Cannot rename %s to %s, which exists.", from, to)
          .withHint("Drop " + to + " first, or choose another name.")
          .toException();
    }
    Change old = changeOf(from);
    Set<RelationName> tied = new TreeSet<>(List.of(from, to));
    tied.addAll(old.tied());
    tied.addAll(changeOf(to).tied());
    RelationState renamed = RelationState.staged(to, state.content(), state.provenance());
    changes().put(from, new Change(null, List.of(), tied));
    changes().put(to, new Change(renamed, old.files(), tied));
  }

  /**
   * Gives a name the relation that it has in the base version again, so that a rebuild continues
   * that one's history. The files of what it replaces stay readable until {@link #discard}.
   */
  public void reinstate(RelationName name) {
    RelationState state = base().stateOf(name).orElseThrow();
    changes().put(name, new Change(state, List.of(), changeOf(name).tied()));
  }

  /**
   * Gives a name the state that it has in another version of the lake, provenance included. The
   * data version is that state's, and the metadata is written forward.
   *
   * @param latest this line's newest state of the same Iceberg object, or else the source itself
   * @return false if the two have changed the columns or the partitioning apart from each other
   */
  public boolean restore(Relation source, Relation latest) {
    Optional<? extends Metadata> next;
    if (source instanceof LakeTable table) {
      TableMetadata onto = writable((LakeTable) latest);
      next = Grafts.forward(onto, writable(table)).map(moved -> new TableState(onto, moved));
    } else {
      LakeView view = (LakeView) source;
      next =
          Optional.of(
              ((LakeView) latest)
                  .metadata()
                  .redefine(
                      new ViewState.Definition(
                          view.name().schema(), view.sql(), view.schema(), view.properties())));
    }
    next.ifPresent(
        metadata -> {
          Content content =
              Content.changed(warehouse(), ((RelationState) latest).content().file(), metadata);
          RelationState state = RelationState.staged(source.name(), content, source.provenance());
          Set<RelationName> tied = new TreeSet<>(List.of(source.name(), latest.name()));
          changes().put(source.name(), new Change(state, List.of(), tied));
        });
    return next.isPresent();
  }

  /** Remembers the present state of some relations. Mark both names of a rename that is to come. */
  public Mark mark(Collection<RelationName> names) {
    Mark mark = new Mark();
    names.forEach(name -> mark.changes.put(name, Optional.ofNullable(changes().get(name))));
    return mark;
  }

  /** Undoes what was staged for the marked relations since the mark. */
  public void rollback(Mark mark) {
    Set<RelationName> covered = new HashSet<>(mark.changes.keySet());
    mark.changes.values().forEach(before -> before.ifPresent(was -> covered.addAll(was.tied())));
    for (RelationName name : mark.changes.keySet()) {
      if (!covered.containsAll(changeOf(name).tied())) {
        throw new IllegalStateException("Cannot undo half of a rename of " + name);
      }
    }
    mark.changes.forEach(
        (name, before) -> changes().compute(name, (key, now) -> before.orElse(null)));
  }

  /**
   * Takes over another stage's change to one relation, with its provenance.
   *
   * @return false if there is no such change, or the relation has moved since it was staged, or
   *     this stage has changed it, or it is a part of a rename
   */
  public boolean adopt(StagedWork work, RelationName name) {
    Overlay other = (Overlay) work;
    Change change = other.changes().get(name);
    if (change == null
        || !change.tied().isEmpty()
        || changes().containsKey(name)
        || !other.base().state().sameState(base().state(), name)
        || change.files().stream().anyMatch(NewFiles::isDeleted)) {
      return false;
    }
    change.files().forEach(files -> files.handTo(this));
    written.addAll(change.files());
    changes().put(name, change);
    return true;
  }

  /** Keeps the work durably under the run's id, for {@link Lake#staged} and for adoption. */
  public void save() {
    savedStages.save(this);
  }

  /**
   * Deletes the files that this stage wrote and that were not published, saved or adopted. Call it
   * last, however the run ended.
   */
  public void discard() {
    written.forEach(files -> files.discard(this));
  }

  LakeHome home() {
    return home;
  }

  public Warehouse warehouse() {
    return home.warehouse();
  }

  Compression compression() {
    return compression;
  }

  /** Begins a list of files in a relation's folder, which {@link #discard} will know of. */
  NewFiles newFiles(Metadata metadata) {
    NewFiles files = new NewFiles(warehouse(), metadata.location(), this);
    written.add(files);
    return files;
  }

  /** Stages new content in place of the state that it was made from. */
  RelationState put(
      RelationName name, @Nullable RelationState from, Content content, List<NewFiles> added) {
    RelationState now = stateOf(name).orElse(null);
    if (!Objects.equals(from == null ? null : from.content(), now == null ? null : now.content())) {
      throw Problem.of(ErrorCode.LAKE_CONFLICT, "%s was changed while it was being edited.", name)
          .withHint("A hook of another node writes to it. Order the two nodes with a ref().")
          .toException();
    }
    Change old = changeOf(name);
    List<NewFiles> files = new ArrayList<>(added);
    Provenance provenance = Provenance.NONE;
    if (now != null && now.content().kind() == content.kind()) {
      files.addAll(old.files());
      provenance = now.provenance();
      boolean inherited =
          base().stateOf(name).map(RelationState::provenance).equals(Optional.of(provenance));
      if (inherited && !now.dataVersion().equals(content.dataVersion())) {
        provenance = provenance.withFingerprint(null);
      }
    }
    RelationState next = RelationState.staged(now == null ? name : now.name(), content, provenance);
    changes().put(name, new Change(next, files, old.tied()));
    return next;
  }

  private void refuseIfLent(RelationName name) {
    if (home.lenders().has(name)) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED, "%s is in another target's lake, which is only read.", name)
          .withHint("Build it in this target, or leave out the statement that changes it.")
          .toException();
    }
  }

  private Change changeOf(RelationName name) {
    refuseIfLent(name);
    return changes().getOrDefault(name, new Change(null, List.of(), Set.of()));
  }

  private RelationState require(RelationName name) {
    return stateOf(name).orElseThrow(() -> new IllegalArgumentException("No relation " + name));
  }

  /** Another writer's table may have a format whose rules for deletes are not those of Weir's. */
  private static TableMetadata writable(LakeTable table) {
    TableMetadata metadata = table.metadata().current();
    if (metadata.formatVersion() != TableState.FORMAT_VERSION) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "The table %s has Iceberg format version %d, and Weir writes only version %d.",
              table.name(),
              metadata.formatVersion(),
              TableState.FORMAT_VERSION)
          .withHint("Write to another name, or drop the table with the engine that made it.")
          .toException();
    }
    return metadata;
  }
}
