package dev.weir.load;

import dev.weir.base.Cancellation;
import dev.weir.base.ConnectorModule;
import dev.weir.base.Decision;
import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Ledger;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.load.files.FileMemory;
import dev.weir.load.files.Shelf;
import dev.weir.load.files.SourceFile;
import dev.weir.load.read.ClusterFiles;
import dev.weir.load.rows.DeliveredNames;
import dev.weir.load.source.Access;
import dev.weir.load.source.Feed;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Setting;
import dev.weir.write.Companions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Runs loads, and answers questions about them. */
public final class Loader {
  private Loader() {}

  /**
   * Stages the deliveries that are due, with the load's state. Bad data ends in findings; a bad
   * definition or a fault of the machine is thrown, and leaves the stage as it was. The raw rows
   * stay in the session until it is closed.
   *
   * @throws BeyondEngine if the session is on a cluster, and only the embedded engine can do this
   */
  public static LoadOutcome run(LoadDefinition load, RelationName table, LoadContext context) {
    Stage stage = context.stage();
    new EngineFit(load, table, context).require();
    LoadState state = LoadState.of(stage, table);
    if (load.from() instanceof Feed feed) {
      Bay bay = Bay.open(load, table, context, state);
      return new LoadRun(bay, new FeedIntake(feed, bay)).run();
    }
    try (Shelf shelf = new Shelf((FileOrigin) load.from(), context.access(load))) {
      Answers answers = new Answers(load.name(), context.decisions());
      return runFiles(FileSelection.of(load, state, answers, shelf), table, context);
    }
  }

  private static LoadOutcome runFiles(
      FileSelection listed, RelationName table, LoadContext context) {
    Optional<ClusterFiles> cluster =
        context.session().dialect().isDistributed()
            ? Optional.of(new ClusterFiles(context.session(), listed.from(), listed.access()))
            : Optional.empty();
    FileSelection selection =
        cluster.map(files -> listed.withDigests(files::digest)).orElse(listed);
    Stage stage = context.stage();
    LoadDefinition load = selection.load();
    LoadState state = selection.state();
    Setting files = selection.from().files();
    boolean exists = stage.find(table).isPresent();
    if (selection.present().isEmpty() && !exists) {
      throw Problem.of(
              ErrorCode.UNREADABLE_FILE,
              "No file matches '%s', so %s has no table yet.",
              files.text(),
              load.name())
          .at(files.location())
          .withHint(
              "Deliver a file, or mend the path. A relative one starts from the project's folder,"
                  + " and hidden and temporary files do not count.")
          .toException();
    }
    List<SourceFile> candidates = selection.candidates();
    if (!candidates.isEmpty() || selection.isRedefined() || !exists) {
      Bay bay = Bay.open(load, table, context, state);
      return new LoadRun(bay, new FileIntake(selection, candidates, bay, cluster)).run();
    }
    FileMemory memory = selection.log().afterAdding();
    if (!memory.equals(state.files())) {
      new LoadState(state.definition(), memory, state.feed(), state.columns()).stage(stage, table);
    }
    List<String> notes = new ArrayList<>(selection.log().notes());
    if (selection.present().isEmpty()) {
      notes.add("No file matches '" + files.text() + "'. The rows already loaded stay.");
    }
    return new LoadOutcome(
        LoadOutcome.Status.NOTHING_NEW,
        Ledger.EMPTY,
        List.of(),
        staged(stage, table),
        notes,
        Map.of());
  }

  /** As {@link #run}, but for the rows in quarantine in place of the source's. */
  public static LoadOutcome replay(LoadDefinition load, RelationName table, LoadContext context) {
    Stage stage = context.stage();
    RelationName quarantine = table.quarantine();
    new EngineFit(load, table, context).require();
    if (stage.find(quarantine).isEmpty()
        || context
                .session()
                .number("select count(*) from " + context.session().dialect().relation(quarantine))
            == 0) {
      return new LoadOutcome(
          LoadOutcome.Status.NOTHING_NEW,
          Ledger.EMPTY,
          List.of(),
          List.of(),
          List.of("nothing is in quarantine"),
          Map.of());
    }
    Bay bay = Bay.open(load, table, context, LoadState.of(stage, table));
    return new LoadRun(bay, new ReplayIntake(bay)).run();
  }

  /** Whether a load's finding holds the run over a new, missing or retyped column. */
  public static boolean isAboutColumns(Finding finding) {
    return finding.holds()
        && switch (finding.check()) {
          case Findings.COLUMNS_CHANGED, Findings.COLUMN_RETYPED -> true;
          case Findings.UNREADABLE_ROWS -> finding.message().contains(Findings.MISFIT);
          default -> false;
        };
  }

  /** Gives the name that a column of a load's table has after its approved renames. */
  public static UnaryOperator<String> presentNames(RelationName table, Relations lake) {
    Map<String, String> renamed = LoadState.columnsOf(lake, table).formerNames();
    return column -> renamed.getOrDefault(DeliveredNames.fold(column), column);
  }

  /** Every relation that a load into this table may write. */
  public static List<RelationName> relations(RelationName table) {
    return Stream.concat(Stream.of(table, FeedLink.memoryOf(table)), Companions.of(table).stream())
        .toList();
  }

  /** What a run would read now, such as the names of files. It needs no engine. */
  public static List<String> pending(
      LoadDefinition load,
      RelationName table,
      Relations lake,
      Path projectDirectory,
      Map<String, String> environment,
      List<Decision> decisions) {
    Access access =
        new Access(projectDirectory, environment, new Cancellation(), load.leniency().retries());
    if (load.from() instanceof Feed feed) {
      String position = LoadState.of(lake, table).feed().position();
      try (ConnectorModule.Scope ignored = ConnectorModule.around(feed)) {
        return access.retrying(() -> feed.pending(position, access)).stream()
            .map(access::mask)
            .toList();
      }
    }
    try (Shelf shelf = new Shelf((FileOrigin) load.from(), access)) {
      FileSelection selection =
          FileSelection.of(
              load, LoadState.of(lake, table), new Answers(load.name(), decisions), shelf);
      // To be sure of an object would take a download, which a forecast is not worth.
      return selection.candidates().stream()
          .filter(
              file ->
                  selection.from().remote() != null
                      || selection.wants(file, selection.digestOf(file)))
          .map(SourceFile::name)
          .toList();
    }
  }

  static List<RelationName> staged(Stage stage, RelationName table) {
    return relations(table).stream().filter(stage::hasChanged).toList();
  }
}
