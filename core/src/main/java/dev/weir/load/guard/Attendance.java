package dev.weir.load.guard;

import dev.weir.base.Finding;
import dev.weir.project.loads.Guard;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds that the latest period lacks the file of a member that each period before it had. */
final class Attendance {
  private static final double SURE = 1e-7;
  private static final int FEWEST_ROUNDS = 3;
  private static final int MOST_ROUNDS = 8;

  /**
   * A member that usually has fewer rows may have none by chance, and one with half as many often
   * has.
   */
  private static final int FEWEST_ROWS = 10;

  private final Rounds rounds;
  private final Members members;
  private final Round latest;
  private final List<Round> earlier;
  private final List<Set<List<String>>> lists;
  private final Set<List<String>> gone;

  private Attendance(Rounds rounds, List<Round> whole) {
    int last = whole.size() - 1;
    this.rounds = rounds;
    this.members = rounds.members();
    this.latest = whole.get(last);
    this.earlier = whole.subList(Math.max(0, last - MOST_ROUNDS), last);
    this.lists =
        IntStream.range(last - earlier.size(), last)
            .filter(index -> !whole.get(index).isHoliday())
            .filter(index -> !isExcused(whole.get(index), whole.get(index + 1)))
            .mapToObj(index -> members.among(whole.get(index).batches()))
            .toList();
    this.gone = inAll(lists);
    gone.removeAll(members.among(latest.batches()));
  }

  /** Once a batch begins the next period, the last one's files are overdue. */
  static Optional<Alarm> before(Batch batch, Rounds rounds) {
    if (!rounds.begins(batch)) {
      return Optional.empty();
    }
    return of(rounds)
        .map(
            roll -> {
              // The run that brought the others was held for this, and someone has let it pass.
              boolean answered = !batch.joined() && roll.wasDueAtOnce();
              return roll.alarm(
                  "begins a new period, but no file has come",
                  Alarm.holdIf(roll.isSure() && !answered));
            });
  }

  /**
   * At the end of a run, the other files of its period may still be on their way. A hold ends by
   * itself when they come.
   */
  static Optional<Alarm> soFar(Rounds rounds, Batch last) {
    return of(rounds)
        .filter(roll -> roll.latest.batches().contains(last) && roll.latest.cameTogether())
        .filter(roll -> roll.wasDueAtOnce() || roll.latest.batches().size() > 1)
        .map(
            roll ->
                roll.alarm(
                    "is the last of its run, but no file has come yet",
                    Alarm.holdIf(roll.isSure() && roll.wasDueAtOnce())));
  }

  private static Optional<Attendance> of(Rounds rounds) {
    List<Round> whole = rounds.whole();
    return Optional.of(whole)
        .filter(any -> rounds.members().exist() && whole.size() > FEWEST_ROUNDS)
        .map(any -> new Attendance(rounds, whole))
        .filter(roll -> roll.lists.size() >= FEWEST_ROUNDS)
        .filter(roll -> roll.usualRows() * 2 >= FEWEST_ROWS && !roll.hasMixedFile());
  }

  private Alarm alarm(String opening, Finding.Severity strongest) {
    return new Alarm(
        Guard.SKIPPED_PERIOD,
        members.columns(),
        SURE,
        strongest,
        "%s for %s whose '%s' is %s. Each of the %d periods before had one."
            .formatted(
                opening,
                Grain.DAY.label(latest.firstDay(), latest.lastDay()),
                String.join("' and '", members.columns()),
                Alarm.anyOf(gone.stream().map(each -> String.join(", ", each)).sorted().toList()),
                lists.size()),
        null);
  }

  /** Whether a period lacks a file, and the guard was not to learn from that. */
  private boolean isExcused(Round round, Round next) {
    String check = Alarm.check(Guard.SKIPPED_PERIOD, members.columns());
    return Stream.concat(round.batches().stream(), next.batches().stream().limit(1))
        .anyMatch(batch -> batch.excused().contains(check));
  }

  /** Such a file may have the rows of any member. */
  private boolean hasMixedFile() {
    return latest.batches().stream()
        .anyMatch(each -> each.rows() > 1 && members.of(each).isEmpty());
  }

  private boolean isSure() {
    return !rounds.hasLatecomers() && !mayBeRestDay() && lapses() < 2 && usualRows() >= FEWEST_ROWS;
  }

  /**
   * Whether the period's files were to come in one run. A first load shows no such habit, so after
   * it most of them must have come.
   */
  private boolean wasDueAtOnce() {
    List<Round> lately = earlier.subList(earlier.size() - FEWEST_ROUNDS, earlier.size());
    return latest.cameTogether()
        && lately.stream().allMatch(Round::cameTogether)
        && (latest.batches().size() > gone.size()
            || lately.stream().noneMatch(round -> round.batches().get(0).joined()));
  }

  /** The usual rows of the largest of the missing members. */
  private double usualRows() {
    return gone.stream()
        .mapToDouble(
            member -> Odds.median(rounds.filesOf(member).stream().mapToDouble(Batch::rows)))
        .max()
        .orElse(0);
  }

  /** In how many periods a steady member was missing before. Among many, that may be usual. */
  private long lapses() {
    return IntStream.range(FEWEST_ROUNDS - 1, lists.size())
        .filter(
            index ->
                !lists
                    .get(index)
                    .containsAll(inAll(lists.subList(index - FEWEST_ROUNDS + 1, index))))
        .count();
  }

  /** A member may close on a holiday, or on a day of the week that the history does not have. */
  private boolean mayBeRestDay() {
    long day = latest.firstDay();
    List<Long> distances = earlier.stream().map(round -> day - round.firstDay()).toList();
    return distances.stream().anyMatch(days -> days < 7)
        && (distances.stream().noneMatch(days -> days % 7 == 0) || latest.isHoliday());
  }

  private static Set<List<String>> inAll(List<Set<List<String>>> lists) {
    Set<List<String>> steady = new HashSet<>(lists.isEmpty() ? Set.of() : lists.get(0));
    lists.forEach(steady::retainAll);
    return steady;
  }
}
