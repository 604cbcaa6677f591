package dev.weir.ops.forget;

import dev.weir.engine.Column;
import dev.weir.lake.LakeTable;
import dev.weir.load.privacy.Identifiers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.iceberg.FileScanTask;

/** Recognises a copy that has no key by the values that only the erased rows had. */
final class OwnValues {
  private static final Pattern GAP = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** So many values fit into one regular expression of the engine. */
  private static final int MOST_PATTERNS = 2000;

  private final Map<String, Set<String>> byColumn = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> texts = new TreeSet<>();
  private final Job job;

  OwnValues(Job job, Traces traces) {
    this.job = job;
    for (StoredTable table : job.scope().tables()) {
      traces
          .ownByColumn(table.uuid())
          .forEach(
              (column, values) ->
                  byColumn.computeIfAbsent(column, any -> new TreeSet<>()).addAll(values));
    }
    traces.own().stream().filter(value -> Identifiers.number(value).isEmpty()).forEach(texts::add);
  }

  /** Whether a column had so many that not all are known. */
  boolean areCutShort(Set<String> columns) {
    return columns.stream().anyMatch(column -> of(column).size() >= Traces.MOST_VALUES);
  }

  /**
   * Whether a query or a name has one as a word, in any case and with any punctuation, as it is
   * after a macro has made a name of it.
   *
   * @param fetched the columns whose numbers count too, since any query is full of others
   */
  boolean areIn(String text, Set<String> fetched) {
    Set<String> values = new HashSet<>(texts);
    fetched.forEach(column -> values.addAll(of(column)));
    String words = words(text);
    return values.stream()
        .map(OwnValues::words)
        .anyMatch(value -> !value.isBlank() && words.contains(value));
  }

  /**
   * Whether some files have one: a telling one within any text, or any in a column of its name.
   *
   * @param handled those that an erasure has dealt with in this table
   */
  boolean areIn(LakeTable table, List<FileScanTask> files, Set<String> handled) {
    Bench bench = job.bench();
    PeopleSql sql = job.peopleSql();
    List<String> telling =
        texts.stream()
            .filter(value -> People.isTelling(value) && !handled.contains(value))
            .limit(MOST_PATTERNS)
            .toList();
    List<String> conditions = new ArrayList<>();
    for (Column column : bench.columns(table)) {
      if (Roles.holdsText(column)) {
        String text = bench.text(column);
        conditions.add(sql.has(text, telling));
        conditions.add(
            sql.among(text, of(column.name()).stream().filter(texts::contains).toList()));
      }
    }
    conditions.removeIf("false"::equals);
    return !files.isEmpty()
        && !conditions.isEmpty()
        && bench.count(
                "(" + bench.written(table, files).query() + ")", String.join(" or ", conditions))
            > 0;
  }

  private Set<String> of(String column) {
    return byColumn.getOrDefault(column, Set.of());
  }

  private static String words(String text) {
    return GAP.matcher(" " + text.toLowerCase(Locale.ROOT) + " ").replaceAll(" ");
  }
}
