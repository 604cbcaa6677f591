package dev.weir.load.guard;

import dev.weir.base.Decision;
import dev.weir.base.Finding;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Finding.Severity;
import dev.weir.base.Series;
import dev.weir.engine.Session;
import dev.weir.load.guard.Deliberation.Charge;
import dev.weir.load.guard.Deliberation.Outcome;
import dev.weir.load.guard.Jury.Verdict;
import dev.weir.project.loads.Guard;
import dev.weir.project.loads.GuardSettings;
import dev.weir.project.loads.LoadDefinition;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compares the deliveries of one run with their load's history. */
public record Guards(Session session, LoadDefinition load, Flow flow, Approvals approvals) {
  /** Of a first load, only so many of the latest deliveries are summarised. */
  public static final int MOST_AT_FIRST = Part.MOST_AT_FIRST;

  /** What people have accepted. */
  public interface Approvals {
    Optional<Decision> find(Delivery delivery, String check);
  }

  /** The guards at work on another thread, which leaves the session free. */
  public static final class Inspection {
    private final CompletableFuture<Outcome> outcome;
    private final Function<Outcome, List<Finding>> reporter;
    private final CompletableFuture<String> history;

    private Inspection(
        CompletableFuture<Outcome> outcome, Function<Outcome, List<Finding>> reporter) {
      this.outcome = outcome;
      this.reporter = reporter;
      this.history = outcome.thenApplyAsync(made -> made.history().trimmed().text());
    }

    /** Waits for them, and asks the session for their example rows. */
    public List<Finding> findings() {
      return reporter.apply(outcome.join());
    }

    /** To be stored if, and only if, the deliveries are. */
    public String history() {
      return history.join();
    }
  }

  /**
   * Summarises the deliveries, and begins to judge them in the order of their times.
   *
   * @param stored the history of an earlier outcome
   * @param held deliveries that are already held for another reason. They are judged too, so that
   *     one approval can answer for all that is wrong with them.
   */
  public Inspection inspect(Arrivals arrivals, Recollection stored, Set<Delivery> held) {
    Optional<TimeColumn> dating = TimeColumn.of(session.loadDialect(), load, arrivals.columns());
    List<Part> counted = Part.count(session, arrivals, dating);
    // The time of a table that is replaced tells its age, and has no periods.
    boolean replaces = flow == Flow.SNAPSHOTS;
    Optional<TimeColumn> time = dating.filter(any -> !replaces);
    List<Part> all = replaces ? Part.timeless(counted) : counted;
    NavigableMap<Long, Long> replacing = replaces ? Part.hours(counted) : new TreeMap<>();
    History known = stored.by(time.map(TimeColumn::name).orElse(""));
    boolean first = known.batches().isEmpty();
    List<Part> parts = first ? Part.ofFirstLoad(all) : all;
    List<Batch> batches = new Survey(session, arrivals, time).batches(parts, known);
    String column = known.timeColumn();
    History start =
        first && flow == Flow.FILES
            ? known.withEarlier(new EarlierFiles(session, arrivals, column).of(all, batches))
            : known;
    return new Inspection(
        CompletableFuture.supplyAsync(
            () ->
                new Deliberation(
                        new Jury(load, flow), approvals, arrivals.deliveries(), held, start)
                    .judge(parts, batches, replacing)),
        outcome ->
            load.guards().mode() == GuardSettings.Mode.REPORTING
                ? outcome.charges().stream().map(each -> finding(each, arrivals)).toList()
                : List.of());
  }

  /** Nothing is kept of a personal column, whose largest value is somebody's own. */
  private @Nullable Series evidence(Alarm alarm, History history, Batch batch) {
    boolean isPersonal =
        load.pii().tags().stream()
            .anyMatch(tag -> alarm.columns().stream().anyMatch(tag.column()::equalsIgnoreCase));
    return isPersonal ? null : Evidence.of(alarm, history, batch).orElse(null);
  }

  private Finding finding(Charge charge, Arrivals arrivals) {
    Verdict verdict = charge.verdict();
    Part part = charge.part();
    Delivery delivery = arrivals.deliveries().get(part.delivery());
    Alarm alarm = verdict.alarm();
    boolean holds = verdict.severity() == Severity.HOLD;
    return new Finding(
            load.name(),
            alarm.check(),
            verdict.severity(),
            delivery.name() + part.period() + " " + alarm.message(),
            new Examples(session, arrivals, part.delivery()).of(alarm),
            null,
            holds ? delivery : null,
            holds
                ? (alarm.guard() == Guard.SKIPPED_PERIOD
                        ? "Deliver what is missing"
                        : "Mend the data")
                    + ", or `weir reject` passes the delivery over. If it is right, `weir approve` loads it and teaches the guard; with `--once` the guard stays as it is."
                : charge.isPast()
                    ? "It is part of the first load, so it is loaded. The guards do not learn from it."
                    : null)
        .withHistory(evidence(alarm, charge.before(), charge.batch()));
  }
}
