package dev.weir.load.guard;

import dev.weir.base.Phrases;
import dev.weir.project.loads.Guard;
import java.util.List;
import java.util.Optional;

/** Finds that a period lacks some of the files into which each one before it was cut at random. */
final class PartFiles {
  private static final double SURE = 1e-7;
  private static final int FEWEST_ROUNDS = 3;
  private static final int MOST_ROUNDS = 8;
  private static final int SATURDAY = 5;

  private PartFiles() {}

  /** Once a batch begins the next period, the last one's files are overdue. */
  static Optional<Alarm> before(Batch batch, Rounds rounds) {
    List<Round> whole = rounds.whole();
    if (rounds.members().exist() || !rounds.begins(batch) || whole.size() <= FEWEST_ROUNDS) {
      return Optional.empty();
    }
    Round latest = whole.get(whole.size() - 1);
    List<Round> earlier =
        whole.subList(Math.max(0, whole.size() - 1 - MOST_ROUNDS), whole.size() - 1);
    int usual = earlier.get(0).batches().size();
    int came = latest.batches().size();
    long fewest = earlier.stream().mapToLong(Round::rows).min().orElseThrow();
    if (came >= usual
        || latest.rows() * usual > fewest * (came + 0.5)
        || !earlier.stream().allMatch(each -> each.batches().size() == usual && overlap(each))) {
      return Optional.empty();
    }
    // Files that are cut by their size are fewer on a quiet day.
    boolean mayBeQuiet =
        latest.isHoliday()
            || (isWeekend(latest) && earlier.stream().noneMatch(PartFiles::isWeekend));
    return Optional.of(
        new Alarm(
            Guard.VOLUME,
            List.of(),
            SURE,
            Alarm.holdIf(!mayBeQuiet && !rounds.hasLatecomers()),
            "begins a new period, but %s has had only %s with %s. Earlier periods each had %d files, with %d rows or more."
                .formatted(
                    Grain.DAY.label(latest.firstDay(), latest.lastDay()),
                    Phrases.count(came, "file"),
                    Phrases.count(latest.rows(), "row"),
                    usual,
                    fewest),
            null));
  }

  /** A missing file of other hours than the rest is a skipped period. */
  private static boolean overlap(Round round) {
    Span span = Span.of(round.largest());
    return round.batches().stream().allMatch(each -> Span.of(each).overlaps(span));
  }

  private static boolean isWeekend(Round round) {
    return round.firstDay() == round.lastDay() && Grain.DAY.weekday(round.firstDay()) >= SATURDAY;
  }
}
