package dev.weir.load.guard;

import dev.weir.base.Finding;
import dev.weir.load.guard.ColumnSummary.Kind;
import dev.weir.load.guard.ColumnSummary.Lengths;
import dev.weir.project.loads.Guard;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds a value that every delivery had a steady share of, and this one lacks.
 *
 * @param history the column in the earlier batches
 */
record Categories(String column, ColumnSummary now, List<ColumnSummary> history, Setting setting) {
  private static final int RECENT = 12;
  private static final int MOST_CODES = 12;
  private static final int FEWEST_ROWS = 5;
  private static final int MEMBERS_A_BATCH = 7;
  private static final double MINOR = 0.08;
  private static final double MAIN = 0.8;
  private static final double SURE = 1e-7;

  /** What a value has done, one with up to so many times its rows may do too. */
  private static final int PEER = 4;

  /** About this part of a column's values are common enough to be missed. */
  private static final double COMMON = 0.25;

  /** Values that name a time give way to the next by themselves. */
  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(.*\\D)?(19|20)\\d\\d(\\d\\d){0,2}(\\D.*)?|[qhw]\\d\\d?|v?\\d+(\\.\\d+)+|spring|summer|autumn|fall|winter"
              + "|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(tember)?|oct(ober)?|nov(ember)?|dec(ember)?"
              + "|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?");

  /**
   * What surrounds the batch.
   *
   * @param cut whether the history is the periods of one first delivery
   */
  record Setting(Extent extent, Flow flow, boolean cut) {}

  static boolean namesATime(String value) {
    return TIME.matcher(value).matches();
  }

  private List<ColumnSummary> recent() {
    return history.subList(Math.max(0, history.size() - RECENT), history.size());
  }

  List<Alarm> find() {
    boolean text = now.kind() == Kind.TEXT;
    if (recent().size() < History.FEWEST
        || setting.extent == Extent.PART
        || now.kind() == Kind.FRACTION
        || now.kind() == Kind.TIME
        || (!text && !hasCodes())) {
      return List.of();
    }
    Set<String> candidates = new TreeSet<>();
    recent().forEach(each -> candidates.addAll(each.values().keySet()));
    candidates.removeAll(now.values().keySet());
    double dispersion = candidates.isEmpty() ? 1 : dispersion();
    double pausing = dispersion < Odds.ROSTER ? largestToPause() : 0;
    Map<String, Double> gone = new TreeMap<>();
    // Any of the common values might have been the one to stay away by chance.
    double tries = Math.max(1, now.values().size() * COMMON);
    double chance = 1;
    boolean lacksMember = false;
    for (String value : candidates) {
      List<Share> shares = shares(value);
      double usual = Odds.median(shares.stream().mapToDouble(Share::value));
      boolean member = dispersion < Odds.ROSTER && isMember(shares, usual);
      if ((member || isDue(shares, usual)) && !namesATime(value)) {
        gone.put(value, usual);
        lacksMember |= member;
        boolean isSure = member && usual > PEER * pausing;
        chance = Math.min(chance, isSure ? SURE : absence(shares, usual) * tries);
      }
    }
    if (gone.isEmpty()) {
      return text ? shortRoster().stream().toList() : List.of();
    }
    if (!text && departures(0) > 0) {
      return List.of();
    }
    Alarm alarm = alarm(gone, chance, Alarm.holdIf(!isNatural(gone, dispersion)));
    // Where members have paused before, one that is missing is still worth a word.
    return lacksMember ? List.of(alarm, alarm(gone, SURE, Finding.Severity.WARN)) : List.of(alarm);
  }

  /** Members that are too many to list, or to be sure of yet, are still counted. */
  private Optional<Alarm> shortRoster() {
    ColumnSummary last = history.get(history.size() - 1);
    long members = last.distinct();
    int steady = steadyBatches(Categories::haveSameMembers);
    boolean isSure = isLongEnough(members, steady);
    if ((last.isListed() && isSure)
        || now.distinct() >= members
        || now.distinct() == 0
        || setting.flow != Flow.FILES
        || setting.extent != Extent.WHOLE
        || now.filled() * members != last.filled() * now.distinct()
        || steady < History.FEWEST) {
      return Optional.empty();
    }
    return Optional.of(
        new Alarm(
            Guard.MISSING_CATEGORY,
            List.of(column),
            SURE,
            Alarm.holdIf(isSure),
            "has %d different values of '%s'. Earlier deliveries all had %d."
                .formatted(now.distinct(), column, members),
            null));
  }

  /** Numbers name things if they are few, or if the column's name says so. */
  private boolean hasCodes() {
    return now.isListed()
        && !isConstant()
        && setting.extent == Extent.WHOLE
        && (Scale.isLabel(column)
            || recent().stream()
                .allMatch(each -> each.isCategory() && each.values().size() <= MOST_CODES));
  }

  private List<Share> shares(String value) {
    return recent().stream()
        .filter(each -> each.isListed() || each.values().containsKey(value))
        .map(each -> each.share(value))
        .toList();
  }

  /** One of a few members is missed. One of many, or one row of a whole table, may have left. */
  private boolean isMember(List<Share> shares, double usual) {
    return now.isListed()
        && setting.flow == Flow.FILES
        && shares.size() == recent().size()
        && shares.stream().allMatch(each -> each.count() > 0)
        && (usual * now.filled() >= 2
            || isLongEnough(Math.round(1 / usual), steadyBatches(Categories::keepsAll)));
  }

  /** The greatest share that a value had before it stayed away for a while and came back. */
  private double largestToPause() {
    double largest = 0;
    Set<String> later = new HashSet<>();
    for (int index = history.size() - 1; index > 0; index--) {
      ColumnSummary before = history.get(index - 1);
      ColumnSummary after = history.get(index);
      for (Map.Entry<String, Long> value : before.values().entrySet()) {
        if (after.isListed()
            && !after.values().containsKey(value.getKey())
            && later.contains(value.getKey())) {
          largest = Math.max(largest, (double) value.getValue() / before.filled());
        }
      }
      later.addAll(after.values().keySet());
    }
    return largest;
  }

  /** The more members there are, the longer none must have left for it to be unheard of. */
  private static boolean isLongEnough(long members, int batches) {
    return batches >= History.FEWEST && members <= (long) batches * MEMBERS_A_BATCH;
  }

  /** How many of the latest batches are unchanged, or 0 if a change is recent. */
  private int steadyBatches(BiPredicate<ColumnSummary, ColumnSummary> unchanged) {
    int first = history.size() - 1;
    while (first > 0 && unchanged.test(history.get(first - 1), history.get(first))) {
      first--;
    }
    return first > 0 && history.size() - first < RECENT ? 0 : history.size() - first;
  }

  private static boolean keepsAll(ColumnSummary before, ColumnSummary after) {
    return after.values().keySet().containsAll(before.values().keySet())
        && after.filled() >= before.filled();
  }

  /** New ids in equal numbers are no members, but only a sign that they recur tells them apart. */
  private static boolean haveSameMembers(ColumnSummary before, ColumnSummary after) {
    Lengths lengths = after.lengths();
    return before.distinct() == after.distinct()
        && before.filled() == after.filled()
        && (!Collections.disjoint(before.values().keySet(), after.values().keySet())
            || (lengths != null && lengths.deviation() > 0 && lengths.equals(before.lengths())));
  }

  private boolean isDue(List<Share> shares, double usual) {
    return shares.size() >= (now.isListed() ? History.FEWEST : recent().size())
        && shares.stream().allMatch(each -> each.count() > 0 || each.of() * usual < 3)
        && usual * now.filled() >= FEWEST_ROWS * (1 + 2 * now.mostUnlisted());
  }

  /** No less than if each row were drawn by itself. */
  private double absence(List<Share> shares, double usual) {
    double forecast = new Share(0, now.filled()).chanceAfter(shares);
    return Math.max(
        Math.min(forecast, Share.chanceOfNone(now.filled(), shares)),
        Math.pow(1 - usual, (double) now.filled()));
  }

  /** Whether the column's past, or what came in their place, explains why some values are gone. */
  private boolean isNatural(Map<String, Double> gone, double dispersion) {
    double largest = Collections.max(gone.values());
    if (departures(largest / PEER) >= 3
        || gone.entrySet().stream().allMatch(each -> hasFaded(each.getKey(), each.getValue()))
        || (setting.extent == Extent.SHORT && dispersion > 2 && largest < MAIN)) {
      return true;
    }
    Set<String> known = new HashSet<>();
    recent().subList(0, recent().size() - 1).forEach(each -> known.addAll(each.values().keySet()));
    Set<String> last = recent().get(recent().size() - 1).values().keySet();
    // A first delivery shows old rows as they ended, and the newest in states of their own.
    if (setting.cut
        && (isConstant()
            || now.values().keySet().stream()
                .anyMatch(each -> last.contains(each) && !known.contains(each)))) {
      return true;
    }
    Map<String, Long> newcomers = new TreeMap<>(now.values());
    newcomers.keySet().removeAll(known);
    Set<String> successors =
        newcomers.keySet().stream().map(Spellings::withoutDigits).collect(Collectors.toSet());
    double lost = gone.values().stream().mapToDouble(Double::doubleValue).sum() * now.filled();
    // One of many that gives way to a new one has moved or changed its name, and no row is lost.
    return (largest < MINOR
            && newcomers.size() >= gone.size()
            && ColumnSummary.total(newcomers) >= lost * 0.6)
        || gone.keySet().stream().map(Spellings::withoutDigits).allMatch(successors::contains);
  }

  private boolean hasFaded(String value, double usual) {
    return history.stream()
        .skip(history.size() - 2L)
        .allMatch(each -> each.isListed() && each.share(value).value() < usual / 2);
  }

  private boolean isConstant() {
    return recent().stream().allMatch(each -> each.values().size() == 1);
  }

  /** How many values were common in one batch, with at least a share, and missing from the next. */
  private int departures(double share) {
    Set<String> left = new HashSet<>();
    for (int index = 1; index < recent().size(); index++) {
      ColumnSummary before = recent().get(index - 1);
      ColumnSummary after = recent().get(index);
      double kept = Math.min(1, (double) after.filled() / Math.max(1, before.filled()));
      before
          .values()
          .forEach(
              (value, count) -> {
                if (count * kept >= FEWEST_ROWS * (1 + after.mostUnlisted())
                    && count >= share * before.filled()
                    && !after.values().containsKey(value)) {
                  left.add(value);
                }
              });
    }
    return left.size();
  }

  /** How the counts change from batch to batch, as a multiple of what chance would do. */
  private double dispersion() {
    double squares = 0;
    long freedom = 0;
    for (int index = 1; index < recent().size(); index++) {
      ColumnSummary before = recent().get(index - 1);
      ColumnSummary after = recent().get(index);
      if (!before.isListed() || !after.isListed()) {
        return Double.POSITIVE_INFINITY;
      }
      Set<String> values = new TreeSet<>(before.values().keySet());
      values.addAll(after.values().keySet());
      double part = (double) after.filled() / (before.filled() + after.filled());
      for (String value : values) {
        long count = after.values().getOrDefault(value, 0L);
        long both = count + before.values().getOrDefault(value, 0L);
        squares += Odds.square(count - both * part) / (both * part * (1 - part));
      }
      freedom += values.size() - 1;
    }
    // A few steady counts may be luck.
    return (squares + 1) / (freedom + 1);
  }

  private Alarm alarm(Map<String, Double> gone, double chance, Finding.Severity strongest) {
    double share = Math.min(1, gone.values().stream().mapToDouble(Double::doubleValue).sum());
    return new Alarm(
        Guard.MISSING_CATEGORY,
        List.of(column),
        chance,
        strongest,
        "has %s whose '%s' is %s. Earlier deliveries all had such rows, and about %s of the rows were expected to be."
            .formatted(
                now.isListed() ? "no row" : "hardly a row",
                column,
                Alarm.anyOf(gone.keySet()),
                Alarm.percent(share)),
        null);
  }
}
