package dev.weir.ops.cube;

import dev.weir.base.RelationName;
import dev.weir.base.Rows;
import dev.weir.project.manifest.Cube;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A cube's answer to a slice. Values are text, and null is SQL's null.
 *
 * @param slice as it was answered
 * @param headings for each column, its values of the slice's column dimensions
 * @param total over all rows. It is absent where the cube has no such level, as for one month
 *     across its years
 * @param cut whether there are more rows or columns than these
 */
public record Pivot(
    Slice slice,
    List<List<@Nullable String>> headings,
    List<Line> lines,
    Optional<Line> total,
    boolean cut) {
  private static final int MOST_LINES = 500;
  private static final int MOST_HEADINGS = 60;

  /**
   * One row. A list of measures follows the slice's, and is empty where the cube has no row.
   *
   * @param key its values of the slice's row dimensions
   * @param cells the measures under each heading
   * @param total the measures over all columns
   */
  public record Line(
      List<@Nullable String> key,
      List<List<@Nullable String>> cells,
      List<@Nullable String> total) {}

  /**
   * @param queries runs DuckDB's SQL, with whatever the caller must hide hidden, and gives up to
   *     30,000 rows
   */
  public static Pivot of(
      Cube cube, RelationName table, Slice asked, Function<String, Rows> queries) {
    Slice slice = asked.in(cube);
    Lookup lookup = new Lookup(cube, table, slice, queries);
    List<List<@Nullable String>> keys = lookup.values(slice.rows(), MOST_LINES + 1);
    List<List<@Nullable String>> headings = lookup.values(slice.columns(), MOST_HEADINGS + 1);
    boolean cut = keys.size() > MOST_LINES || headings.size() > MOST_HEADINGS;
    List<List<@Nullable String>> shown = headings.stream().limit(MOST_HEADINGS).toList();
    List<Line> lines = lines(lookup, slice.rows(), keys.stream().limit(MOST_LINES).toList(), shown);
    Optional<Line> total =
        lines(lookup, List.of(), List.of(List.of()), shown).stream()
            .filter(
                line ->
                    !line.total().isEmpty()
                        || line.cells().stream().anyMatch(cell -> !cell.isEmpty()))
            .findFirst();
    return new Pivot(slice, shown, slice.rows().isEmpty() ? List.of() : lines, total, cut);
  }

  private static List<Line> lines(
      Lookup lookup,
      List<String> rows,
      List<List<@Nullable String>> keys,
      List<List<@Nullable String>> headings) {
    Map<List<@Nullable String>, List<@Nullable String>> totals =
        lookup.measures(rows, MOST_LINES, List.of(), 1);
    Map<List<@Nullable String>, List<@Nullable String>> cells =
        headings.isEmpty()
            ? Map.of()
            : lookup.measures(rows, MOST_LINES, lookup.slice().columns(), MOST_HEADINGS);
    List<Line> lines = new ArrayList<>();
    for (List<@Nullable String> key : keys) {
      List<List<@Nullable String>> across = new ArrayList<>();
      for (List<@Nullable String> heading : headings) {
        List<@Nullable String> place = new ArrayList<>(key);
        place.addAll(heading);
        across.add(cells.getOrDefault(place, List.of()));
      }
      lines.add(new Line(key, across, totals.getOrDefault(key, List.of())));
    }
    return lines;
  }
}
