package dev.weir.load.guard;

import dev.weir.base.Decision;
import dev.weir.base.Finding;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Finding.Severity;
import dev.weir.base.Series;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.load.guard.Jury.Verdict;
import dev.weir.load.rows.RawTable;
import dev.weir.project.loads.Guard;
import dev.weir.project.loads.GuardSettings;
import dev.weir.project.loads.LoadDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares the deliveries of one run with their load's history. */
public record Guards(Session session, LoadDefinition load, Flow flow, Approvals approvals) {
  /** Of a first load, only so many of the latest deliveries are summarised. */
  public static final int MOST_AT_FIRST = Part.MOST_AT_FIRST;

  private static final int EXAMPLES = 5;

  /** What people have accepted. */
  public interface Approvals {
    Optional<Decision> find(Delivery delivery, String check);
  }

  /**
   * @param history to be stored if, and only if, the deliveries are. Another thread packs it while
   *     they are written.
   */
  public record Outcome(List<Finding> findings, CompletableFuture<String> history) {}

  /**
   * Judges the deliveries in the order of their times, each against the history and the sound ones
   * before it. Those of a first load are compared with each other.
   *
   * @param stored the history of an earlier outcome
   * @param held deliveries that are already held for another reason. They are judged too, so that
   *     one approval can answer for all that is wrong with them.
   */
  public Outcome inspect(Arrivals arrivals, Recollection stored, Set<Delivery> held) {
    Optional<TimeColumn> time =
        flow == Flow.SNAPSHOTS
            ? Optional.empty()
            : TimeColumn.of(session.loadDialect(), load, arrivals.columns());
    List<Part> all = Part.count(session, arrivals, time);
    History history = stored.by(time.map(TimeColumn::name).orElse(""));
    boolean first = history.batches().isEmpty();
    List<Part> parts = first ? Part.ofFirstLoad(all) : all;
    List<Batch> batches = new Survey(session, arrivals, time).batches(parts, !first);
    if (first && flow == Flow.FILES) {
      String column = history.timeColumn();
      history =
          new History(
              column, List.of(), new EarlierFiles(session, arrivals, column).of(all, batches));
    }
    NavigableMap<Long, Long> hours = new TreeMap<>();
    parts.forEach(part -> hours.putAll(part.hours()));
    Jury jury = new Jury(load, flow);
    Backfill.Form form =
        parts.stream().allMatch(Part::isWhole) ? Backfill.Form.FILES : Backfill.Form.PERIODS;
    List<Backfill.Review> reviews =
        first ? new Backfill(jury, history, batches, hours, form).review() : List.of();
    Rounds rounds = new Rounds(history);
    List<Finding> findings = new ArrayList<>();
    for (int index = 0; index < parts.size(); index++) {
      Part part = parts.get(index);
      Delivery delivery = arrivals.deliveries().get(part.delivery());
      Batch batch = batches.get(index);
      if ((held.contains(delivery) && batch.columns().isEmpty())
          || (flow == Flow.SNAPSHOTS && !first && parts.size() > 1 && history.has(batch))) {
        continue;
      }
      Set<String> excused = new TreeSet<>(first ? reviews.get(index).suspect() : Set.of());
      List<Verdict> verdicts =
          new ArrayList<>(
              first ? reviews.get(index).reported() : jury.judge(batch, history, rounds, hours));
      if (index == parts.size() - 1 && held.isEmpty()) {
        // A first load may begin at any moment, also while a period's files are landing.
        jury.judgeRun(history.with(batch.accepted(List.of())))
            .forEach(each -> verdicts.add(first ? new Verdict(each.alarm(), Severity.WARN) : each));
      }
      for (Verdict verdict : verdicts) {
        String check = verdict.alarm().check();
        Optional<Decision> approval = approvals.find(delivery, check);
        if (approval.isEmpty() && load.guards().mode() == GuardSettings.Mode.REPORTING) {
          findings.add(
              finding(verdict, arrivals, part, excused.contains(check))
                  .withHistory(evidence(verdict.alarm(), history, batch)));
        }
        // Only an approval teaches a guard what it would hold, also within this run.
        if (approval.isPresent() && approval.get().verdict() != Decision.Verdict.APPROVED_ONCE) {
          excused.remove(check);
        } else if (approval.isPresent() || verdict.severity() == Severity.HOLD) {
          excused.add(check);
        }
      }
      if (!held.contains(delivery)) {
        Batch accepted = batch.accepted(List.copyOf(excused));
        history = history.with(accepted);
        rounds.add(accepted);
      }
    }
    return new Outcome(
        findings, CompletableFuture.supplyAsync(history::trimmed).thenApply(History::text));
  }

  /** Nothing is kept of a personal column, whose largest value is somebody's own. */
  private @Nullable Series evidence(Alarm alarm, History history, Batch batch) {
    boolean isPersonal =
        load.pii().tags().stream()
            .anyMatch(tag -> alarm.columns().stream().anyMatch(tag.column()::equalsIgnoreCase));
    return isPersonal ? null : Evidence.of(alarm, history, batch).orElse(null);
  }

  private Finding finding(Verdict verdict, Arrivals arrivals, Part part, boolean past) {
    Alarm alarm = verdict.alarm();
    int number = part.delivery();
    Delivery delivery = arrivals.deliveries().get(number);
    boolean holds = verdict.severity() == Severity.HOLD;
    Measures measures = new Measures(session.loadDialect(), arrivals.columns());
    String columns =
        session.dialect().identifiers(arrivals.columns().stream().map(Column::name).toList());
    Function<Measures, String> showing =
        Objects.requireNonNullElse(alarm.examples(), any -> "true");
    String rows =
        "from (%s) where %s = %d".formatted(arrivals.readable(), RawTable.DELIVERY, number);
    String examples =
        alarm.guard() == Guard.REPEATS
            ? """
            select %1$s
            from (
              select *, count(*) over alike as __weir_copies, min(%3$s) over alike as __weir_first
              from (select * %2$s limit 100000) window alike as (partition by %4$s))
            where __weir_copies > 1 and %3$s = __weir_first order by %3$s"""
                .formatted(
                    columns,
                    rows,
                    RawTable.ROW,
                    arrivals.columns().stream()
                        .filter(
                            each ->
                                alarm.columns().isEmpty() || alarm.columns().contains(each.name()))
                        .map(measures.sql()::comparable)
                        .collect(Collectors.joining(", ")))
            : "select %s %s and (%s)".formatted(columns, rows, showing.apply(measures));
    return new Finding(
        load.name(),
        alarm.check(),
        verdict.severity(),
        delivery.name() + part.period() + " " + alarm.message(),
        session.rows(examples + " limit " + EXAMPLES, EXAMPLES),
        null,
        holds ? delivery : null,
        holds
            ? (alarm.guard() == Guard.SKIPPED_PERIOD ? "Deliver what is missing" : "Mend the data")
                + ", or `weir reject` passes the delivery over. If it is right, `weir approve` loads it and teaches the guard; with `--once` the guard stays as it is."
            : past
                ? "It is part of the first load, so it is loaded. The guards do not learn from it."
                : null);
  }
}
