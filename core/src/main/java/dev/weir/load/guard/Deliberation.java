package dev.weir.load.guard;

import dev.weir.base.Decision;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Finding.Severity;
import dev.weir.load.guard.Jury.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Judges the batches of one run in turn, each against the history and the sound ones before it.
 * Those of a first load are compared with each other. It needs no session.
 */
final class Deliberation {
  private final Jury jury;
  private final Guards.Approvals approvals;
  private final List<Delivery> deliveries;
  private final Set<Delivery> held;
  private final Rounds rounds;
  private final List<Charge> charges = new ArrayList<>();
  private History history;

  /**
   * A verdict that nobody has approved.
   *
   * @param before the history that the batch was judged by
   * @param isPast whether the batch is one of a first load that the guards do not learn from
   */
  record Charge(Verdict verdict, Part part, Batch batch, History before, boolean isPast) {}

  /** The history has the batches too, unless their deliveries were already held. */
  record Outcome(List<Charge> charges, History history) {}

  /**
   * @param deliveries by their numbers
   * @param held those that are already held for another reason
   */
  Deliberation(
      Jury jury,
      Guards.Approvals approvals,
      List<Delivery> deliveries,
      Set<Delivery> held,
      History start) {
    this.jury = jury;
    this.approvals = approvals;
    this.deliveries = deliveries;
    this.held = held;
    this.history = start;
    this.rounds = new Rounds(start);
  }

  /**
   * Called once, with a batch for each part.
   *
   * @param replacing the run's rows in each hour, if they replace the table
   */
  Outcome judge(List<Part> parts, List<Batch> batches, NavigableMap<Long, Long> replacing) {
    History start = history;
    boolean first = start.batches().isEmpty();
    NavigableMap<Long, Long> hours = Part.hours(parts);
    Backfill.Form form =
        parts.stream().allMatch(Part::isWhole) ? Backfill.Form.FILES : Backfill.Form.PERIODS;
    List<Backfill.Review> reviews =
        first ? new Backfill(jury, history, batches, hours, form).review() : List.of();
    boolean mayHaveUnchanged = jury.flow() == Flow.SNAPSHOTS && !first && parts.size() > 1;
    for (int index = 0; index < parts.size(); index++) {
      Part part = parts.get(index);
      Batch batch = batches.get(index);
      boolean isLast = index == parts.size() - 1;
      List<Verdict> verdicts =
          new ArrayList<>(isLast ? jury.judgeReplacement(start, batches, replacing) : List.of());
      if (verdicts.isEmpty()
          && ((isHeld(part) && batch.columns().isEmpty())
              || (mayHaveUnchanged && history.has(batch)))) {
        continue;
      }
      verdicts.addAll(
          first ? reviews.get(index).reported() : jury.judge(batch, history, rounds, hours));
      if (isLast && held.isEmpty()) {
        // A first load may begin at any moment, also while a period's files are landing.
        jury.judgeRun(history.with(batch.accepted(List.of())))
            .forEach(each -> verdicts.add(first ? new Verdict(each.alarm(), Severity.WARN) : each));
      }
      settle(part, batch, verdicts, first ? reviews.get(index).suspect() : Set.of());
    }
    return new Outcome(List.copyOf(charges), history.serving(replacing));
  }

  /**
   * @param suspect the checks that must not learn from the batch, unless they are approved
   */
  private void settle(Part part, Batch batch, List<Verdict> verdicts, Set<String> suspect) {
    Set<String> excused = new TreeSet<>(suspect);
    boolean wasRight = false;
    for (Verdict verdict : verdicts) {
      String check = verdict.alarm().check();
      Optional<Decision> approval = approvals.find(deliveries.get(part.delivery()), check);
      if (approval.isEmpty()) {
        charges.add(new Charge(verdict, part, batch, history, excused.contains(check)));
      }
      // Only an approval teaches a guard what it would hold, also within this run.
      if (approval.isPresent() && approval.get().verdict() != Decision.Verdict.APPROVED_ONCE) {
        excused.remove(check);
        wasRight |= verdict.severity() == Severity.HOLD;
      } else if (approval.isPresent() || verdict.severity() == Severity.HOLD) {
        excused.add(check);
      }
    }
    if (!isHeld(part)) {
      Batch accepted = batch.accepted(List.copyOf(excused));
      history = wasRight ? history.with(accepted).withApproval() : history.with(accepted);
      rounds.add(accepted);
    }
  }

  private boolean isHeld(Part part) {
    return held.contains(deliveries.get(part.delivery()));
  }
}
