package dev.weir.ops.upkeep;

import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.DuckDbStartup;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Locks;
import dev.weir.lake.Stage;
import dev.weir.lake.Tidying;
import dev.weir.load.Loader;
import dev.weir.run.Workspace;
import dev.weir.write.Compaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Compacts a lake's tables, one commit for each, and holds the lock of only one at a time. */
public final class Compacting {
  private static final String HOLDER = "maintain";

  private final Workspace workspace;
  private final Lake lake;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

  /**
   * One table's compaction.
   *
   * @param replaced the data and delete files that gave way to fewer
   */
  public record Entry(String table, long replaced) {}

  Compacting(Workspace workspace, Lake lake) {
    this.workspace = workspace;
    this.lake = lake;
  }

  List<Entry> entries() {
    return entries;
  }

  /** Why some tables were left as they are. */
  List<Problem> problems() {
    return problems;
  }

  void forecast() {
    eachDue(plan -> entries.add(new Entry(plan.table().name().toString(), plan.files())));
  }

  void run() {
    eachDue(plan -> compact(plan.table().name()));
  }

  private void eachDue(Consumer<Compaction> work) {
    for (LakeTable table : Tidying.ownTables(lake.current())) {
      try {
        plan(table).ifPresent(work);
      } catch (WeirException failure) {
        workspace.cancellation().check();
        problems.add(failure.problem().withDetails(List.of(table + " was not compacted.")));
      }
    }
  }

  /** A commit would take from a held run the work that its approval is going to reuse. */
  private Optional<Compaction> plan(LakeTable table) {
    return lake.lastSaved(table.name()).isPresent() ? Optional.empty() : Compaction.of(table);
  }

  /** A run locks a table, and with that lock writes those that are kept beside it too. */
  private Set<RelationName> lockedWith(RelationName name) {
    return lake.current().names().stream()
        .filter(owner -> Loader.relations(owner).contains(name))
        .collect(Collectors.toSet());
  }

  private void compact(RelationName name) {
    try (Locks ignored =
            lake.lock(
                HOLDER,
                workspace.user(),
                lockedWith(name),
                workspace.cancellation(),
                holder ->
                    workspace
                        .listener()
                        .on(
                            new Event.Note(
                                "Waiting for run %s, which is writing %s."
                                    .formatted(holder.runId(), name))));
        DuckDbStartup engine = workspace.startEngine()) {
      Stage stage = lake.tidying().stage();
      try (Session session = engine.bind(stage).session(workspace.settings().target().engine())) {
        Optional<Compaction> plan = stage.findTable(name).flatMap(this::plan);
        plan.ifPresent(found -> found.apply(session, stage));
        if (plan.isPresent() && lake.tidying().publish(stage)) {
          entries.add(new Entry(name.toString(), plan.get().files()));
        }
      } finally {
        stage.discard();
      }
    }
  }
}
