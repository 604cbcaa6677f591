package dev.weir.ops.forget;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.NodeKind;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.lake.Lake;
import dev.weir.lake.LakeTable;
import dev.weir.lake.audit.AuditEntry;
import dev.weir.lake.erasure.Erasure;
import dev.weir.lake.erasure.Erasures.State;
import dev.weir.lake.erasure.Receipt;
import dev.weir.lake.refs.Line;
import dev.weir.lake.tree.Substitution;
import dev.weir.lake.upkeep.Swept;
import dev.weir.project.Project;
import dev.weir.run.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The steps of one recorded erasure.
 *
 * @param values as they were typed; none when it is resumed, and has to find them by their digests
 */
record Steps(
    Workspace workspace,
    Lake lake,
    Bench bench,
    Optional<Project> project,
    Erasure erasure,
    List<String> values) {
  private static final int ATTEMPTS = 3;

  private record Planned(Draft draft, Erasure erasure) {}

  /** Works out the receipt, and writes only into a folder. */
  Receipt rehearse(Path folder) {
    String place = bench.all().sharedFolder().orElse(folder.toString());
    return Objects.requireNonNull(plan(table -> place).erasure().receipt());
  }

  /** Writes the new files, and puts them in the place of the old in one transaction. */
  Erasure swap(Consumer<Erasure> planned) {
    begin("the runs in progress");
    lake.states()
        .awaitRuns(
            workspace.cancellation(),
            run ->
                workspace
                    .listener()
                    .on(
                        new Event.Note(
                            "Waiting for run %s (%s, process %d)."
                                .formatted(run.runId(), run.user(), run.process()))));
    for (int attempt = 1; ; attempt++) {
      try {
        return lake.upkeep().rewriting(workspace.cancellation(), rewrite -> swap(rewrite, planned));
      } catch (WeirException failure) {
        if (failure.problem().code() != ErrorCode.LAKE_CONFLICT || attempt == ATTEMPTS) {
          throw failure;
        }
      }
    }
  }

  private Erasure swap(BiConsumer<Substitution, Runnable> rewrite, Consumer<Erasure> listener) {
    Planned planned = plan(table -> table.table().location());
    listener.accept(planned.erasure());
    begin("the files beside the lake");
    planned.draft().scrub(new WorkFiles(workspace.settings()));
    begin("the metadata");
    rewrite.accept(
        planned.draft(),
        () -> {
          planned.draft().commit(lake.scrub());
          lake.erasures().store(planned.erasure(), State.SWAPPED);
          lake.audit()
              .append(
                  new AuditEntry(
                      workspace.clock().instant(),
                      erasure.user(),
                      AuditEntry.Action.ERASED,
                      Line.MAIN.name(),
                      null,
                      detail()));
          begin("the commit");
        });
    return planned.erasure();
  }

  private String detail() {
    return "%s, receipt %s%s"
        .formatted(
            erasure.subject(),
            erasure.id(),
            erasure.removesRows() ? "" : ", columns " + String.join(", ", erasure.columns()));
  }

  private Planned plan(Function<LakeTable, String> folders) {
    String stamp = lake.states().stamp();
    Survey survey = survey();
    People people = people(survey);
    List<Integer> notFound = values.isEmpty() ? List.of() : locate(people, survey);
    Draft draft =
        new Draft(
            survey.job(erasure, people),
            new Successors(bench.session(), lake.states(), folders),
            Doubts.before(erasure, lake.erasures().list(State.DONE)),
            this::begin,
            () -> requireStill(stamp));
    return new Planned(
        draft, erasure.with(draft.receipt(values.size(), notFound, project, lake.scrub())));
  }

  /** Adds the lake's own spellings of the values, and gives the places of those that have none. */
  private List<Integer> locate(People people, Survey survey) {
    People found = new People(workspace.keys().find());
    List<StoredTable> tagged =
        survey.scope().tables().stream().filter(survey.scope()::isTagged).toList();
    for (Map.Entry<String, String> spelling :
        survey.spellings(tagged, each -> each.recognising(people))) {
      people.addStored(spelling.getKey(), spelling.getValue());
      found.addStored(spelling.getKey(), spelling.getValue());
    }
    List<Integer> notFound = new ArrayList<>();
    for (int index = 0; index < values.size(); index++) {
      People one = new People(workspace.keys().find());
      one.addTyped(values.get(index));
      if (!one.areAmong(found)) {
        notFound.add(index + 1);
      }
    }
    return notFound;
  }

  private void requireStill(String stamp) {
    if (!lake.states().stamp().equals(stamp)) {
      throw Problem.of(
              ErrorCode.LAKE_CONFLICT, "Another writer keeps changing the lake during the erasure.")
          .withHint("Stop it, and run `weir forget --resume`.")
          .toException();
    }
  }

  /** Deletes the old files, verifies the result, and closes the record. */
  Erasure complete() {
    begin("the old files");
    Swept swept = lake.upkeep().sweepEverything(workspace.cancellation());
    List<String> doubts = new ArrayList<>();
    swept
        .problems()
        .forEach(problem -> doubts.add("Old files could not be deleted: " + problem.message()));
    begin("the verification");
    Survey survey = survey();
    Job job = survey.job(erasure, people(survey));
    doubts.addAll(new Verification(job).failures(lake.scrub()));
    begin("the catalog's free pages");
    if (!lake.upkeep().vacuum()) {
      throw Problem.of(
              ErrorCode.CATALOG_ERROR,
              "Another program is reading the catalog, whose old pages cannot go meanwhile.")
          .withHint("End its transaction, and run `weir forget --resume`.")
          .toException();
    }
    Erasure done =
        erasure.with(
            Objects.requireNonNull(erasure.receipt())
                .with(doubts.stream().map(job.people().eraser()).toList()));
    begin("the receipt");
    lake.erasures().store(done, State.DONE);
    return done;
  }

  private Survey survey() {
    return Survey.of(
        lake, project, erasure.subject(), erasure.columns(), bench, workspace.cancellation());
  }

  private People people(Survey survey) {
    if (values.isEmpty()) {
      return survey.recall(erasure, lake, workspace.keys().find());
    }
    People people = new People(workspace.keys().find());
    values.forEach(people::addTyped);
    return people;
  }

  private void begin(String step) {
    workspace.cancellation().check();
    workspace.listener().on(new Event.NodeStarted(erasure.id(), step, NodeKind.HOOK));
  }
}
