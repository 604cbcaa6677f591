package dev.weir.lake;

import dev.weir.base.Cancellation;
import dev.weir.base.Digest;
import dev.weir.lake.database.Database;
import dev.weir.lake.iceberg.Summary;
import dev.weir.lake.iceberg.TableState;
import dev.weir.lake.iceberg.ViewState;
import dev.weir.lake.refs.Commit;
import dev.weir.lake.refs.Line;
import dev.weir.lake.refs.Refs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Every state that a lake keeps, on all of its lines, and stand-ins for their tables. */
public final class LakeStates {
  private final Database database;
  private final Compression compression;
  private final Catalog main;

  /** Why the lake keeps a state. */
  public enum Tie {
    /** It is only history. */
    PAST,
    /** A tag names it, a held run staged it, or a merge or a held run compares with it. */
    PINNED,
    /** It is the present of main or of a branch. */
    PRESENT
  }

  /**
   * The whole lake in one state.
   *
   * @param commit null for a saved stage, and for main as other writers have left it
   */
  public record World(Relations relations, Tie tie, @Nullable Commit commit) {}

  LakeStates(Database database, LakeHome home, Compression compression) {
    this.database = database;
    this.compression = compression;
    this.main = new Catalog(database, home, Line.MAIN);
  }

  /** The commits oldest first, then the saved stages, and last main as it is. */
  public List<World> worlds() {
    database.refresh();
    Refs refs = new Refs(database);
    Map<Long, Tie> ties = new HashMap<>();
    database
        .list("SELECT base_commit_id FROM weir_saved_stages", row -> row.getLong(1))
        .forEach(commit -> ties.put(commit, Tie.PINNED));
    refs.tags().forEach(tag -> ties.put(tag.commit(), Tie.PINNED));
    refs.branches().forEach(branch -> ties.put(branch.base(), Tie.PINNED));
    refs.branches().forEach(branch -> ties.put(branch.head(), Tie.PRESENT));
    ties.put(main.head(), Tie.PRESENT);
    List<World> worlds = new ArrayList<>();
    for (Commit commit : refs.commits()) {
      worlds.add(
          new World(
              new LakeVersion(main, main.at(commit.id())),
              ties.getOrDefault(commit.id(), Tie.PAST),
              commit));
    }
    SavedStages stages = new SavedStages(database, main);
    for (String run :
        database.list(
            "SELECT run_id FROM weir_saved_stages ORDER BY id", row -> row.getString(1))) {
      stages.ofRun(run).ifPresent(stage -> worlds.add(new World(stage, Tie.PINNED, null)));
    }
    worlds.add(new World(new LakeVersion(main, database.read(main::current)), Tie.PRESENT, null));
    return worlds;
  }

  /** Differs after anything has been committed, tagged or saved, by Weir or by another writer. */
  public String stamp() {
    return Digest.of(
        database.list(
            """
            SELECT metadata_location FROM iceberg_tables WHERE metadata_location IS NOT NULL
            UNION ALL SELECT 'commit ' || max(id) FROM weir_commits HAVING count(*) > 0
            UNION ALL SELECT 'tag ' || commit_id FROM weir_tags
            UNION ALL SELECT 'stage ' || id FROM weir_saved_stages ORDER BY 1
            """,
            row -> row.getString(1)));
  }

  /** Returns once no run that may write is left. Later ones meet the unfinished erasure. */
  public void awaitRuns(Cancellation cancellation, Consumer<LockHolder> waiting) {
    Locks.awaitAll(database.locks(), cancellation, waiting);
  }

  /** A table's identity and snapshot. Its metadata file is read only if no commit recorded them. */
  public static Summary summary(LakeTable table) {
    return table.content().summary().get();
  }

  /** The files of any snapshot that a table lists. */
  public static List<FileScanTask> files(LakeTable table, Snapshot snapshot) {
    return TableFiles.of(table.warehouse(), table.metadata(), snapshot);
  }

  /** A table with the same columns and other files, for reading. */
  public static LakeTable withFiles(LakeTable table, List<FileScanTask> files) {
    Content own = table.content();
    return new LakeTable(
        table.name(),
        UUID.randomUUID().toString(),
        new Content(
            own.warehouse(),
            own.kind(),
            own.file(),
            true,
            own.metadata(),
            own.summary(),
            () -> files,
            Optional.empty()),
        table::provenance,
        true);
  }

  /** A view that can stand in a table's place, for reading. */
  public static LakeView asView(LakeTable table, String query) {
    ViewState view =
        ViewState.create(
            table.metadata().location(),
            new ViewState.Definition(table.name().schema(), query, table.schema(), Map.of()));
    return new LakeView(
        table.name(),
        UUID.randomUUID().toString(),
        Content.changed(table.warehouse(), null, view),
        table::provenance);
  }

  /** An edit that writes files like a table's own into a folder. It is never to be applied. */
  public TableEdit draft(LakeTable table, String folder) {
    Stage stage =
        new Stage(
            "",
            new LakeVersion(main, main.at(0)),
            main,
            compression,
            new SavedStages(database, main));
    TableMetadata moved =
        TableMetadata.buildFrom(table.metadata().current()).setLocation(folder).build();
    Content content = Content.changed(table.warehouse(), null, new TableState(null, moved));
    stage.put(table.name(), null, content, List.of());
    return stage.edit(table.name());
  }
}
