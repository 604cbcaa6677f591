package dev.weir.load.guard;

import dev.weir.base.Finding;
import dev.weir.load.guard.ColumnSummary.Kind;
import dev.weir.project.loads.Guard;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds a value that every delivery had a steady share of, and this one lacks.
 *
 * @param recent the column in the latest batches
 */
record Categories(String column, ColumnSummary now, List<ColumnSummary> recent, Setting setting) {
  private static final int RECENT = 12;
  private static final int NAMED = 5;
  private static final int MOST_CODES = 12;
  private static final int FEWEST_ROWS = 5;
  private static final double SURE = 1e-7;

  /** Below this dispersion the rows are no sample: the same members report each time. */
  private static final double ROSTER = 0.2;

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

  Categories {
    recent = recent.subList(Math.max(0, recent.size() - RECENT), recent.size());
  }

  Optional<Alarm> find() {
    boolean text = now.kind() == Kind.TEXT;
    if (recent.size() < History.FEWEST
        || setting.extent == Extent.PART
        || now.kind() == Kind.FRACTION
        || now.kind() == Kind.TIME
        || (!text && !hasCodes())) {
      return Optional.empty();
    }
    Set<String> candidates = new TreeSet<>();
    recent.forEach(each -> candidates.addAll(each.values().keySet()));
    candidates.removeAll(now.values().keySet());
    double dispersion = candidates.isEmpty() ? 1 : dispersion();
    Map<String, Double> gone = new TreeMap<>();
    double chance = 1;
    for (String value : candidates) {
      List<Share> shares = shares(value);
      double usual = Odds.median(shares.stream().mapToDouble(Share::value));
      boolean member = dispersion < ROSTER && isMember(shares, usual);
      if ((member || isDue(shares, usual)) && !TIME.matcher(value).matches()) {
        gone.put(value, usual);
        chance = Math.min(chance, member ? SURE : absence(shares, usual));
      }
    }
    return gone.isEmpty() || (!text && departures() > 0)
        ? Optional.empty()
        : Optional.of(alarm(gone, chance, Alarm.holdIf(!isNatural(gone.keySet(), dispersion))));
  }

  /** Numbers name things if they are few, or if the column's name says so. */
  private boolean hasCodes() {
    return now.isListed()
        && !isConstant()
        && setting.extent == Extent.WHOLE
        && (Scale.isLabel(column)
            || recent.stream()
                .allMatch(each -> each.isCategory() && each.values().size() <= MOST_CODES));
  }

  private List<Share> shares(String value) {
    return recent.stream()
        .filter(each -> each.isListed() || each.values().containsKey(value))
        .map(each -> new Share(each.values().getOrDefault(value, 0L), each.filled()))
        .toList();
  }

  /** One of a few members is missed. One of many, or one row of a whole table, may have left. */
  private boolean isMember(List<Share> shares, double usual) {
    return now.isListed()
        && setting.flow == Flow.FILES
        && shares.size() == recent.size()
        && shares.stream().allMatch(each -> each.count() > 0)
        && (usual * now.filled() >= 2 || (usual >= 0.03 && isUnchanging()));
  }

  /** Whether no value has ever left, nor the rows grown fewer. */
  private boolean isUnchanging() {
    return IntStream.range(1, recent.size())
        .allMatch(
            index ->
                recent
                        .get(index)
                        .values()
                        .keySet()
                        .containsAll(recent.get(index - 1).values().keySet())
                    && recent.get(index).filled() >= recent.get(index - 1).filled());
  }

  private boolean isDue(List<Share> shares, double usual) {
    return shares.size() >= (now.isListed() ? History.FEWEST : recent.size())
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
  private boolean isNatural(Set<String> gone, double dispersion) {
    if (departures() >= 3 || (setting.extent == Extent.SHORT && dispersion > 2)) {
      return true;
    }
    Set<String> known = new HashSet<>();
    recent.subList(0, recent.size() - 1).forEach(each -> known.addAll(each.values().keySet()));
    Set<String> last = recent.get(recent.size() - 1).values().keySet();
    // A first delivery shows old rows as they ended, and the newest in states of their own.
    if (setting.cut
        && (isConstant()
            || now.values().keySet().stream()
                .anyMatch(each -> last.contains(each) && !known.contains(each)))) {
      return true;
    }
    Set<String> successors = new HashSet<>();
    now.values().keySet().stream()
        .filter(value -> !known.contains(value))
        .forEach(value -> successors.add(Spellings.withoutDigits(value)));
    return gone.stream().map(Spellings::withoutDigits).allMatch(successors::contains);
  }

  private boolean isConstant() {
    return recent.stream().allMatch(each -> each.values().size() == 1);
  }

  /** How many values were common in one batch and missing from the next. */
  private int departures() {
    Set<String> left = new HashSet<>();
    for (int index = 1; index < recent.size(); index++) {
      ColumnSummary before = recent.get(index - 1);
      ColumnSummary after = recent.get(index);
      double kept = Math.min(1, (double) after.filled() / Math.max(1, before.filled()));
      before
          .values()
          .forEach(
              (value, count) -> {
                if (count * kept >= FEWEST_ROWS * (1 + after.mostUnlisted())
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
    for (int index = 1; index < recent.size(); index++) {
      ColumnSummary before = recent.get(index - 1);
      ColumnSummary after = recent.get(index);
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
        "has %s whose '%s' is %s%s. Earlier deliveries all had such rows, and about %s of the rows were expected to be."
            .formatted(
                now.isListed() ? "no row" : "hardly a row",
                column,
                gone.keySet().stream().limit(NAMED).collect(Collectors.joining("' or '", "'", "'")),
                gone.size() > NAMED ? " or one of " + (gone.size() - NAMED) + " more" : "",
                Alarm.percent(share)),
        null);
  }
}
