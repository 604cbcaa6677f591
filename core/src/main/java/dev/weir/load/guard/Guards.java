package dev.weir.load.guard;

import dev.weir.base.Decision;
import dev.weir.base.Finding;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Finding.Severity;
import dev.weir.base.Sql;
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
import org.jspecify.annotations.Nullable;

/** Compares the deliveries of one run with their load's history. */
public record Guards(Session session, LoadDefinition load, Flow flow, Approvals approvals) {
  private static final int EXAMPLES = 5;

  /** What people have accepted. */
  public interface Approvals {
    Optional<Decision> find(Delivery delivery, String check);
  }

  /**
   * @param history to be stored if, and only if, the deliveries are
   */
  public record Outcome(List<Finding> findings, String history) {}

  /**
   * Judges the deliveries in the order of their times, each against the history and the sound ones
   * before it. A first load has nothing to be compared with, and begins the history.
   *
   * @param stored the history of an earlier outcome
   * @param passedOver deliveries that are already held for another reason
   */
  public Outcome inspect(Arrivals arrivals, @Nullable String stored, Set<Delivery> passedOver) {
    Optional<TimeColumn> time =
        flow == Flow.SNAPSHOTS ? Optional.empty() : TimeColumn.of(load, arrivals.columns());
    History history = History.read(stored, time.map(TimeColumn::name).orElse(""));
    boolean first = history.batches().isEmpty();
    List<Part> parts = Part.count(session, arrivals, time);
    if (first) {
      parts = Part.ofFirstLoad(parts);
    }
    List<Batch> batches = new Survey(session, arrivals, time).batches(parts, !first);
    NavigableMap<Long, Long> hours = new TreeMap<>();
    parts.forEach(part -> hours.putAll(part.hours()));
    Jury judge = new Jury(load.guards(), flow, Alarm.holdIf(load.key().isEmpty()));
    List<Finding> findings = new ArrayList<>();
    for (int index = 0; index < parts.size(); index++) {
      int number = parts.get(index).delivery();
      Delivery delivery = arrivals.deliveries().get(number);
      Batch batch = batches.get(index);
      if (passedOver.contains(delivery)) {
        continue;
      }
      List<String> excused = new ArrayList<>();
      for (Verdict verdict : first ? List.<Verdict>of() : judge.judge(batch, history, hours)) {
        String check = verdict.alarm().check();
        Optional<Decision> approval = approvals.find(delivery, check);
        if (approval.isEmpty() && load.guards().mode() == GuardSettings.Mode.REPORTING) {
          findings.add(finding(verdict, arrivals, number));
        }
        // Only an approval teaches a guard what it would hold, also within this run.
        if (approval
            .map(given -> given.verdict() == Decision.Verdict.APPROVED_ONCE)
            .orElse(verdict.severity() == Severity.HOLD)) {
          excused.add(check);
        }
      }
      history = history.with(batch.accepted(excused));
    }
    return new Outcome(findings, history.text());
  }

  private Finding finding(Verdict verdict, Arrivals arrivals, int number) {
    Alarm alarm = verdict.alarm();
    Delivery delivery = arrivals.deliveries().get(number);
    boolean holds = verdict.severity() == Severity.HOLD;
    String columns = Sql.identifiers(arrivals.columns().stream().map(Column::name).toList());
    String rows =
        "from (%s) where %s = %d".formatted(arrivals.readable(), RawTable.DELIVERY, number);
    String examples =
        alarm.guard() == Guard.REPEATS
            ? "select %1$s from (select * %2$s limit 100000) group by all having count(*) > 1 order by min(%3$s)"
                .formatted(columns, rows, RawTable.ROW)
            : "select %s %s and (%s)"
                .formatted(columns, rows, Objects.requireNonNullElse(alarm.examples(), "true"));
    return new Finding(
        load.name(),
        alarm.check(),
        verdict.severity(),
        delivery.name() + " " + alarm.message(),
        session.rows(examples + " limit " + EXAMPLES, EXAMPLES),
        null,
        holds ? delivery : null,
        holds
            ? (alarm.guard() == Guard.SKIPPED_PERIOD ? "Deliver what is missing" : "Mend the data")
                + ", or `weir reject` passes the delivery over. If it is right, `weir approve` loads it and teaches the guard; with `--once` the guard stays as it is."
            : null);
  }
}
