package dev.weir.load.guard;

import dev.weir.base.Finding.Severity;
import dev.weir.load.guard.Jury.Verdict;
import dev.weir.project.loads.Guard;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;

/**
 * Compares the batches of a first load with each other. The past cannot be delivered anew, so what
 * is odd in it only warns and is kept out of the history. The newest file is today's delivery, and
 * can be held like any.
 *
 * @param start has no batches, but may have outlines of earlier files
 * @param batches oldest first
 * @param hours of the whole load
 */
record Backfill(
    Jury jury, History start, List<Batch> batches, NavigableMap<Long, Long> hours, Form form) {
  /** A difference that so many batches in a row show is how things now are. */
  private static final int LASTING = 3;

  /** What the batches are. */
  enum Form {
    FILES,
    PERIODS
  }

  /**
   * @param reported what is to be said of the batch
   * @param suspect the checks that must not learn from it
   */
  record Review(List<Verdict> reported, Set<String> suspect) {}

  /** One for each batch. */
  List<Review> review() {
    List<Review> reviews = new ArrayList<>();
    History history = history(List.of());
    for (int index = 0; index < batches.size(); index++) {
      List<Verdict> strong = new ArrayList<>();
      Set<String> suspect = new TreeSet<>();
      for (Verdict verdict :
          index < History.FEWEST
              ? inHindsight(index)
              : jury.judge(batches.get(index), history, new Rounds(history), hours)) {
        if (verdict.severity() == Severity.HOLD && !isUnfinished(index, verdict)) {
          strong.add(holds(index, verdict) ? verdict : new Verdict(verdict.alarm(), Severity.WARN));
          if (!isYoung(index, verdict)) {
            suspect.add(verdict.alarm().check());
          }
        }
      }
      reviews.add(new Review(strong, suspect));
      history = history.with(batches.get(index).accepted(List.copyOf(suspect)));
      if (acceptLasting(reviews)) {
        history = history(reviews);
      }
    }
    return reviews;
  }

  private History history(List<Review> reviews) {
    History history = start;
    for (int index = 0; index < reviews.size(); index++) {
      history = history.with(batches.get(index).accepted(List.copyOf(reviews.get(index).suspect)));
    }
    return history;
  }

  /** Lets the guards learn a change that has lasted, which is reported where it began. */
  private static boolean acceptLasting(List<Review> reviews) {
    if (reviews.size() < LASTING) {
      return false;
    }
    List<Review> run = reviews.subList(reviews.size() - LASTING, reviews.size());
    Set<String> lasting = new TreeSet<>(run.get(0).suspect);
    run.forEach(review -> lasting.retainAll(review.suspect));
    run.forEach(review -> review.suspect.removeAll(lasting));
    run.subList(1, LASTING)
        .forEach(
            review -> review.reported.removeIf(each -> lasting.contains(each.alarm().check())));
    return !lasting.isEmpty();
  }

  /** One of the earliest batches has no past, so the others stand in for it, the nearest last. */
  private List<Verdict> inHindsight(int index) {
    if (batches.size() <= History.FEWEST) {
      return List.of();
    }
    List<Batch> others =
        new ArrayList<>(batches.subList(index + 1, Math.min(batches.size(), index + 13)));
    Collections.reverse(others);
    if (others.size() < History.FEWEST) {
      others.addAll(0, batches.subList(0, index));
    }
    Batch batch = batches.get(index);
    double span = Timeline.span(batch.hours());
    boolean comparable =
        Math.abs(Timeline.span(batches.get(index + 1).hours()) - span) <= span / 4 && index > 0;
    History history =
        new History(start.timeColumn(), others.stream().map(Batch::timeless).toList());
    List<Verdict> verdicts =
        new ArrayList<>(jury.judge(batch.timeless(), history, new Rounds(history), hours));
    verdicts.removeIf(
        verdict ->
            verdict.alarm().guard() == Guard.REPEATED_DELIVERY
                || (verdict.alarm().guard() == Guard.VOLUME && !comparable));
    if (index > 0) {
      verdicts.addAll(jury.judgeLoneGap(new History(start.timeColumn(), batches), index));
    }
    return verdicts;
  }

  /** The newest batch may end in the middle of a period. */
  private boolean isUnfinished(int index, Verdict verdict) {
    return form == Form.PERIODS && isNewest(index) && verdict.alarm().guard() == Guard.VOLUME;
  }

  /** The newest rows of a table may lack what is filled in later, as the next ones will. */
  private boolean isYoung(int index, Verdict verdict) {
    return form == Form.PERIODS && isNewest(index) && verdict.alarm().guard() == Guard.NULLS;
  }

  /** Files that share their times, as those of regions do, have no newest one. */
  private boolean holds(int index, Verdict verdict) {
    NavigableMap<Long, Long> own = batches.get(index).hours();
    NavigableMap<Long, Long> before = batches.get(Math.max(0, index - 1)).hours();
    return form == Form.FILES
        && isNewest(index)
        && index >= History.FEWEST
        && verdict.alarm().guard() != Guard.VOLUME
        && (own.isEmpty()
            || before.isEmpty()
            || own.headMap(before.lastKey(), true).size() * 2 < own.size());
  }

  private boolean isNewest(int index) {
    return index == batches.size() - 1;
  }
}
