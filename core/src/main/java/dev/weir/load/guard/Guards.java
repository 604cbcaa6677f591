package dev.weir.load.guard;

import dev.weir.base.Decision;
import dev.weir.base.Finding;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Finding.Severity;
import dev.weir.base.Series;
import dev.weir.engine.Session;
import dev.weir.load.guard.Jury.Verdict;
import dev.weir.project.loads.Guard;
import dev.weir.project.loads.GuardSettings;
import dev.weir.project.loads.LoadDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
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
    private final CompletableFuture<Judgement> judgement;
    private final CompletableFuture<String> history;

    private Inspection(CompletableFuture<Judgement> judgement) {
      this.judgement = judgement;
      this.history = judgement.thenApplyAsync(made -> made.history().trimmed().text());
    }

    /** Waits for them, and asks the session for their example rows. */
    public List<Finding> findings() {
      return judgement.join().findings().stream().map(Supplier::get).toList();
    }

    /** To be stored if, and only if, the deliveries are. */
    public String history() {
      return history.join();
    }
  }

  private record Judgement(List<Supplier<Finding>> findings, History history) {}

  /**
   * Judges the deliveries in the order of their times, each against the history and the sound ones
   * before it. Those of a first load are compared with each other.
   *
   * @param stored the history of an earlier outcome
   * @param held deliveries that are already held for another reason. They are judged too, so that
   *     one approval can answer for all that is wrong with them.
   */
  public Inspection inspect(Arrivals arrivals, Recollection stored, Set<Delivery> held) {
    Optional<TimeColumn> time =
        flow == Flow.SNAPSHOTS
            ? Optional.empty()
            : TimeColumn.of(session.loadDialect(), load, arrivals.columns());
    List<Part> all = Part.count(session, arrivals, time);
    History known = stored.by(time.map(TimeColumn::name).orElse(""));
    boolean first = known.batches().isEmpty();
    List<Part> parts = first ? Part.ofFirstLoad(all) : all;
    List<Batch> batches = new Survey(session, arrivals, time).batches(parts, known);
    String column = known.timeColumn();
    History start =
        first && flow == Flow.FILES
            ? new History(
                column, List.of(), new EarlierFiles(session, arrivals, column).of(all, batches), 0)
            : known;
    return new Inspection(
        CompletableFuture.supplyAsync(() -> judge(arrivals, parts, batches, start, held)));
  }

  private Judgement judge(
      Arrivals arrivals, List<Part> parts, List<Batch> batches, History start, Set<Delivery> held) {
    History history = start;
    boolean first = start.batches().isEmpty();
    NavigableMap<Long, Long> hours = new TreeMap<>();
    parts.forEach(part -> hours.putAll(part.hours()));
    Jury jury = new Jury(load, flow);
    Backfill.Form form =
        parts.stream().allMatch(Part::isWhole) ? Backfill.Form.FILES : Backfill.Form.PERIODS;
    List<Backfill.Review> reviews =
        first ? new Backfill(jury, history, batches, hours, form).review() : List.of();
    Rounds rounds = new Rounds(history);
    List<Supplier<Finding>> findings = new ArrayList<>();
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
      boolean wasRight = false;
      for (Verdict verdict : verdicts) {
        String check = verdict.alarm().check();
        Optional<Decision> approval = approvals.find(delivery, check);
        if (approval.isEmpty() && load.guards().mode() == GuardSettings.Mode.REPORTING) {
          Examples examples = new Examples(session, arrivals, part.delivery());
          boolean past = excused.contains(check);
          Series evidence = evidence(verdict.alarm(), history, batch);
          findings.add(
              () -> finding(verdict, delivery, part, examples, past).withHistory(evidence));
        }
        // Only an approval teaches a guard what it would hold, also within this run.
        if (approval.isPresent() && approval.get().verdict() != Decision.Verdict.APPROVED_ONCE) {
          excused.remove(check);
          wasRight |= verdict.severity() == Severity.HOLD;
        } else if (approval.isPresent() || verdict.severity() == Severity.HOLD) {
          excused.add(check);
        }
      }
      if (!held.contains(delivery)) {
        Batch accepted = batch.accepted(List.copyOf(excused));
        history = wasRight ? history.with(accepted).withApproval() : history.with(accepted);
        rounds.add(accepted);
      }
    }
    return new Judgement(findings, history);
  }

  /** Nothing is kept of a personal column, whose largest value is somebody's own. */
  private @Nullable Series evidence(Alarm alarm, History history, Batch batch) {
    boolean isPersonal =
        load.pii().tags().stream()
            .anyMatch(tag -> alarm.columns().stream().anyMatch(tag.column()::equalsIgnoreCase));
    return isPersonal ? null : Evidence.of(alarm, history, batch).orElse(null);
  }

  private Finding finding(
      Verdict verdict, Delivery delivery, Part part, Examples examples, boolean past) {
    Alarm alarm = verdict.alarm();
    boolean holds = verdict.severity() == Severity.HOLD;
    return new Finding(
        load.name(),
        alarm.check(),
        verdict.severity(),
        delivery.name() + part.period() + " " + alarm.message(),
        examples.of(alarm),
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
