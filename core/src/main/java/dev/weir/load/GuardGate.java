package dev.weir.load;

import dev.weir.base.Decision;
import dev.weir.base.Finding;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.WeirException;
import dev.weir.lake.Stage;
import dev.weir.load.Intake.Arrival;
import dev.weir.load.guard.Arrivals;
import dev.weir.load.guard.Flow;
import dev.weir.load.guard.Guards;
import dev.weir.load.guard.Recollection;
import dev.weir.load.typing.TypedRows;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.Guard;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.write.WriteResult;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a run's deliveries before the guards, and stages their history with the rows. */
final class GuardGate {
  private final Bay bay;
  private final Recollection recollection;
  private final @Nullable String stored;
  private Guards.@Nullable Inspection inspection;

  /** Best made early, since it begins to unpack the history. */
  GuardGate(Bay bay) {
    this.stored = stored(bay);
    this.bay = bay;
    this.recollection = new Recollection(stored);
  }

  /** At most how many of a load's latest deliveries will be summarised. */
  static int reach(Bay bay) {
    if (bay.load().guards().isOff()) {
      return 0;
    }
    return stored(bay) == null ? Guards.MOST_AT_FIRST : Integer.MAX_VALUE;
  }

  private static @Nullable String stored(Bay bay) {
    return bay.context()
        .stage()
        .find(bay.table())
        .filter(any -> !bay.load().guards().isOff())
        .map(table -> table.provenance().guardHistory())
        .orElse(null);
  }

  /** Reads what the guards need. They judge it on another thread: see {@link #whileJudging}. */
  void inspect(BoundLoad bound, Intake intake, List<Arrival> arrivals) {
    LoadDefinition load = bay.load();
    load.guards()
        .columns()
        .keySet()
        .forEach(column -> bay.columns().resolve(column.name(), column));
    boolean isEmpty =
        arrivals.stream()
            .flatMap(arrival -> arrival.slots().stream())
            .allMatch(slot -> bay.raw().type(slot).isEmpty());
    if (load.guards().isOff() || isEmpty || intake.earlier(0).isPresent()) {
      return;
    }
    TypedRows rows = bound.rows();
    Arrivals read =
        new Arrivals(
            arrivals.stream().map(Arrival::delivery).toList(),
            rows.columns(),
            "select * from (%s) where not %s and not %s"
                .formatted(rows.query(), TypedRows.FILTERED, bound.deletion()),
            "select * from (%s) where not %s".formatted(rows.readable(), bound.deletion()),
            bay.raw().query());
    Set<Delivery> held =
        bay.findings().all().stream()
            .map(Finding::delivery)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    inspection =
        new Guards(bay.context().session(), load, flow(), this::approval)
            .inspect(read, recollection, held);
  }

  /**
   * Writes the rows, and adds the guards' findings to the load's. Nearly every delivery passes, so
   * the embedded engine does not wait for the verdict. On a cluster, the write is far the longer.
   *
   * @return empty if the load is held. What was written must then be rolled back.
   */
  Optional<WriteResult> whileJudging(Supplier<WriteResult> write) {
    Findings findings = bay.findings();
    if (findings.hold() || bay.context().session().dialect().isDistributed()) {
      report();
      return findings.hold() ? Optional.empty() : Optional.of(write.get());
    }
    WriteResult written;
    try {
      written = write.get();
    } catch (WeirException failure) {
      // A finding names a bad delivery's fault better than what its rows have broken.
      report();
      if (findings.hold()) {
        return Optional.empty();
      }
      throw failure;
    }
    report();
    return findings.hold() ? Optional.empty() : Optional.of(written);
  }

  private void report() {
    if (inspection == null) {
      return;
    }
    // The load itself finds a file that came before, byte for byte.
    List<Finding> found = bay.findings().all();
    for (Finding finding : inspection.findings()) {
      if (found.stream()
          .noneMatch(
              each ->
                  each.holds()
                      && each.check().equals(finding.check())
                      && Objects.equals(each.delivery(), finding.delivery()))) {
        found.add(finding);
      }
    }
  }

  /** Called once the rows are written, so that a held batch never enters the history. */
  void remember() {
    Stage stage = bay.context().stage();
    stage.setProvenance(
        bay.table(),
        stage
            .find(bay.table())
            .orElseThrow()
            .provenance()
            .withGuardHistory(inspection == null ? stored : inspection.history()));
  }

  /** Whoever has accepted that a column is missing has accepted its nulls. */
  private Optional<Decision> approval(Delivery delivery, String check) {
    Answers answers = bay.answers();
    return answers
        .approval(delivery, check)
        .or(
            () ->
                answers
                    .approval(delivery, Findings.COLUMNS_CHANGED)
                    .filter(any -> check.startsWith(Guard.NULLS.key())));
  }

  private Flow flow() {
    if (bay.load().mode() == LoadDefinition.Mode.REPLACE) {
      return Flow.SNAPSHOTS;
    }
    return bay.load().from() instanceof FileOrigin files && files.documents() == null
        ? Flow.FILES
        : Flow.STREAM;
  }
}
