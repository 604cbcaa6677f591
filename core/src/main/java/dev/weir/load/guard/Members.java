package dev.weir.load.guard;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Tells whose a file is, in a load where each period has a file for each region, shop or the like.
 *
 * @param columns those in which all rows of a member's files have its values. There are none unless
 *     the files are of members.
 */
record Members(List<String> columns) {
  static Members of(List<Round> rounds, String timeColumn) {
    List<Batch> files = rounds.stream().flatMap(round -> round.batches().stream()).toList();
    Members members =
        new Members(
            files.stream()
                .skip(Math.max(0, files.size() - History.FEWEST))
                .flatMap(file -> file.columns().keySet().stream())
                .distinct()
                .filter(column -> !column.equals(timeColumn) && differs(rounds, column))
                .filter(column -> isConstant(files, column) && recurs(rounds, column))
                .toList());
    // A shop's country tells no files apart that the shop does not.
    for (int index = members.columns.size() - 1; index >= 0; index--) {
      List<String> others = new ArrayList<>(members.columns);
      others.remove(index);
      Members fewer = new Members(others);
      if (!others.isEmpty() && fewer.among(files).size() == members.among(files).size()) {
        members = fewer;
      }
    }
    return members;
  }

  boolean exist() {
    return !columns.isEmpty();
  }

  /** Its value in each of the columns, unless it has several in one. */
  Optional<List<String>> of(Batch file) {
    List<String> values = new ArrayList<>();
    columns.forEach(column -> file.constant(column).ifPresent(values::add));
    return exist() && values.size() == columns.size() ? Optional.of(values) : Optional.empty();
  }

  Set<List<String>> among(List<Batch> files) {
    Set<List<String>> members = new HashSet<>();
    files.forEach(file -> of(file).ifPresent(members::add));
    return members;
  }

  /** Whether files of the same hours differ in a column. Those of shifts are of other hours. */
  private static boolean differs(List<Round> rounds, String column) {
    return rounds.stream().filter(round -> differs(round, column)).count() * 2 >= rounds.size();
  }

  private static boolean differs(Round round, String column) {
    Batch largest = round.largest();
    Optional<String> value = largest.constant(column);
    return value.isPresent()
        && round.batches().stream()
            .filter(other -> !other.constant(column).or(() -> value).equals(value))
            .anyMatch(other -> Span.of(other).overlaps(Span.of(largest)));
  }

  /** A few corrections may mix members, and the history drops a value that came only once. */
  private static boolean isConstant(List<Batch> files, String column) {
    return files.stream().filter(file -> file.rows() > 1 && file.constant(column).isEmpty()).count()
            * 10
        <= files.size();
  }

  /** Whether a period's values come again in the next, as the number of an export does not. */
  private static boolean recurs(List<Round> rounds, String column) {
    long again = 0;
    long possible = 0;
    Set<List<String>> before = Set.of();
    for (Round round : rounds) {
      Set<List<String>> values = new Members(List.of(column)).among(round.batches());
      again += values.stream().filter(before::contains).count();
      possible += Math.min(values.size(), before.size());
      before = values;
    }
    return again * 2 >= possible;
  }
}
