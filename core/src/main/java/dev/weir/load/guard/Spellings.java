package dev.weir.load.guard;

import dev.weir.project.loads.Guard;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds a column's known names in another spelling: in other case, padded, cut short or with
 * something put before them. A new name that resembles none of them is only a new name.
 *
 * @param earlier at least five batches
 */
record Spellings(String column, ColumnSummary now, List<ColumnSummary> earlier) {
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final double MARGIN = 0.05;
  private static final double MAIN = 0.6;

  static String withoutDigits(String text) {
    return DIGITS.matcher(text).replaceAll("9");
  }

  Optional<Alarm> find() {
    // Free text has all sorts of likenesses.
    if (ColumnSummary.listedShare(earlier) < 0.7) {
      return Optional.empty();
    }
    SortedSet<String> known = new TreeSet<>();
    earlier.forEach(each -> known.addAll(each.values().keySet()));
    SortedMap<String, String> respelt = respelt(now, known);
    Share share = share(now, respelt.keySet());
    boolean plain =
        respelt.entrySet().stream()
            .allMatch(
                each ->
                    same(each.getKey(), each.getValue())
                        || isMarked(each.getKey(), each.getValue()));
    Set<String> altered = Set.copyOf(respelt.values());
    Set<String> present = new TreeSet<>(now.values().keySet());
    present.retainAll(known);
    present.addAll(altered);
    if (share.count() < 2
        || share.value() < MARGIN
        || (!plain && altered.size() < Math.min(3, present.size()) && !areMain(altered))) {
      return Optional.empty();
    }
    known.clear();
    List<Share> before = new ArrayList<>();
    for (ColumnSummary batch : earlier) {
      before.add(share(batch, respelt(batch, known).keySet()));
      known.addAll(batch.values().keySet());
    }
    if (share.value() < 2 * Share.highest(before) + MARGIN) {
      return Optional.empty();
    }
    return Optional.of(
        new Alarm(
            Guard.TEXT_SHAPE,
            List.of(column),
            share.chanceOfRise(before, 0.03),
            Alarm.holdIf(
                plain
                    || altered.size() > 1
                    || altered.iterator().next().startsWith(respelt.firstKey())),
            "has known values of '%s' in another spelling in %s of its rows, such as '%s' where '%s' was expected."
                .formatted(
                    column,
                    Alarm.percent(share.value()),
                    respelt.firstKey(),
                    respelt.get(respelt.firstKey())),
            rows ->
                respelt.keySet().stream()
                    .map(rows.sql()::literal)
                    .collect(Collectors.joining(", ", rows.name(column) + " in (", ")"))));
  }

  /** A rare name may well have no row among those that are spelt otherwise. */
  private boolean areMain(Set<String> names) {
    return names.size() > 1 && share(earlier.get(earlier.size() - 1), names).value() >= MAIN;
  }

  private static Share share(ColumnSummary batch, Set<String> values) {
    return new Share(
        values.stream().mapToLong(value -> batch.values().getOrDefault(value, 0L)).sum(),
        batch.filled());
  }

  /** The new values that are a known one in another spelling, with that one. */
  private static SortedMap<String, String> respelt(ColumnSummary batch, SortedSet<String> known) {
    SortedMap<String, String> respelt = new TreeMap<>();
    for (String value : batch.values().keySet()) {
      if (known.contains(value) || value.isBlank()) {
        continue;
      }
      for (String old : known) {
        if (same(value, old)
            || isMarked(value, old)
            || ((old.startsWith(value) || (old.length() > 1 && value.endsWith(old)))
                && !withoutDigits(old).equals(withoutDigits(value)))) {
          respelt.putIfAbsent(value, old);
        }
      }
    }
    return respelt;
  }

  /** A word before a name may make another name. A sign such as a colon does not. */
  private static boolean isMarked(String value, String old) {
    return value.endsWith(old)
        && value
            .substring(0, value.length() - old.length())
            .chars()
            .anyMatch(sign -> ":#=|\\".indexOf(sign) >= 0);
  }

  private static boolean same(String value, String old) {
    return value.strip().equalsIgnoreCase(old);
  }
}
