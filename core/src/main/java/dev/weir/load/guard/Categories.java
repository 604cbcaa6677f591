package dev.weir.load.guard;

import dev.weir.base.Finding;
import dev.weir.load.guard.ColumnSummary.Kind;
import dev.weir.project.loads.Guard;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds a value that every delivery had a steady share of, and this one lacks. */
record Categories(String column, ColumnSummary now, List<ColumnSummary> history) {
  private static final int RECENT = 12;
  private static final int NAMED = 5;

  /** Values that name a time give way to the next by themselves. */
  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(.*\\D)?(19|20)\\d\\d(\\d\\d){0,2}(\\D.*)?|[qhw]\\d\\d?|v?\\d+(\\.\\d+)+|spring|summer|autumn|fall|winter"
              + "|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(tember)?|oct(ober)?|nov(ember)?|dec(ember)?"
              + "|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?");

  Optional<Alarm> find() {
    List<ColumnSummary> recent =
        history.subList(Math.max(0, history.size() - RECENT), history.size());
    if (!now.isCategory() || now.kind() == Kind.FRACTION || now.kind() == Kind.TIME) {
      return Optional.empty();
    }
    Set<String> candidates = new TreeSet<>();
    recent.forEach(each -> candidates.addAll(each.values().keySet()));
    boolean single = recent.stream().allMatch(each -> each.values().size() == 1);
    if (now.kind() != Kind.TEXT
        && (single || !recent.stream().allMatch(ColumnSummary::isCategory))) {
      return Optional.empty();
    }
    Map<String, Double> gone = new TreeMap<>();
    double chance = 1;
    for (String value : candidates) {
      if (now.values().containsKey(value) || TIME.matcher(value).matches()) {
        continue;
      }
      List<Share> shares =
          recent.stream()
              .filter(each -> each.isCategory() || each.values().containsKey(value))
              .map(each -> new Share(each.values().getOrDefault(value, 0L), each.filled()))
              .toList();
      double usual = Odds.median(shares.stream().mapToDouble(Share::value));
      boolean steady =
          shares.size() >= History.FEWEST
              && shares.stream().allMatch(each -> each.count() > 0 || each.of() * usual < 3);
      if (steady && usual * now.filled() >= 5) {
        gone.put(value, usual);
        chance = Math.min(chance, absence(shares, usual));
      }
    }
    if (gone.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Alarm(
            Guard.MISSING_CATEGORY,
            List.of(column),
            chance,
            Finding.Severity.HOLD,
            "has no row whose '%s' is %s%s. Earlier deliveries all had such rows, and about %s of the rows were expected to be."
                .formatted(
                    column,
                    gone.keySet().stream()
                        .limit(NAMED)
                        .collect(Collectors.joining("' or '", "'", "'")),
                    gone.size() > NAMED ? " or one of " + (gone.size() - NAMED) + " more" : "",
                    Alarm.percent(
                        Math.min(
                            1, gone.values().stream().mapToDouble(Double::doubleValue).sum()))),
            null));
  }

  /** No less than if each row were drawn by itself. */
  private double absence(List<Share> shares, double usual) {
    return Math.max(
        new Share(0, now.filled()).chanceAfter(shares), Math.pow(1 - usual, (double) now.filled()));
  }
}
