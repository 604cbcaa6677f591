package dev.weir.server.console.view;

import dev.weir.ops.cube.Pivot;
import dev.weir.ops.cube.Slice;
import dev.weir.project.manifest.Cube;
import dev.weir.server.catalog.TableEntry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One slice of a cube, with the addresses of the slices next to it.
 *
 * @param into the dimension by which a row is split when it is opened; null if none is left
 */
public record CubeView(TableEntry table, Cube cube, Pivot pivot, @Nullable String into) {
  /** Before a dimension's name, the parameter that fixes it to a value. */
  public static final String FIXED = "is.";

  private static final int MOST_CHARTED_ROWS = 100;

  public Slice slice() {
    return pivot.slice();
  }

  public String inside(Pivot.Line line) {
    return address(slice().drillDown(line.key(), Objects.requireNonNull(into)));
  }

  /** The slice of one column alone. */
  public String under(List<@Nullable String> heading) {
    Map<String, Optional<String>> fixed = new LinkedHashMap<>(slice().fixed());
    for (int index = 0; index < heading.size(); index++) {
      fixed.put(slice().columns().get(index), Optional.ofNullable(heading.get(index)));
    }
    return address(new Slice(slice().rows(), List.of(), fixed, slice().measures()));
  }

  public String swapped() {
    return address(
        new Slice(slice().columns(), slice().rows(), slice().fixed(), slice().measures()));
  }

  /** Back up to where a dimension was fixed, which undoes what was fixed after it too. */
  public String upTo(String dimension) {
    Map<String, Optional<String>> fixed = new LinkedHashMap<>();
    slice().fixed().entrySet().stream()
        .takeWhile(entry -> !entry.getKey().equals(dimension))
        .forEach(entry -> fixed.put(entry.getKey(), entry.getValue()));
    return address(new Slice(List.of(dimension), slice().columns(), fixed, slice().measures()));
  }

  /** The parameters that keep the fixed dimensions, in their order. */
  public static List<Map.Entry<String, String>> parameters(Map<String, Optional<String>> fixed) {
    return fixed.entrySet().stream()
        .map(
            entry ->
                entry
                    .getValue()
                    .map(value -> Map.entry(FIXED + entry.getKey(), value))
                    .orElse(Map.entry("null", entry.getKey())))
        .toList();
  }

  private String address(Slice slice) {
    Url url = Url.of("cubes", table.name());
    // An empty side is named too, or it would be taken for the first visit.
    for (String dimension : slice.rows().isEmpty() ? List.of("") : slice.rows()) {
      url = url.with("rows", dimension);
    }
    for (String dimension : slice.columns()) {
      url = url.with("columns", dimension);
    }
    for (String measure : slice.measures()) {
      url = url.with("measure", measure);
    }
    for (Map.Entry<String, String> parameter : parameters(slice.fixed())) {
      url = url.with(parameter.getKey(), parameter.getValue());
    }
    return url.text();
  }

  public static String label(List<@Nullable String> values) {
    return values.stream()
        .map(value -> value == null ? "(none)" : value.isEmpty() ? "(empty)" : Show.cut(value))
        .collect(Collectors.joining(" · "));
  }

  /** The first measure by row, and by column too where those are few. */
  public Optional<Chart> chart() {
    List<Pivot.Line> lines = pivot.lines();
    String measure = slice().measures().get(0);
    List<Chart.Series> series = new ArrayList<>();
    if (pivot.headings().isEmpty() || pivot.headings().size() > Chart.MOST_SERIES) {
      series.add(series(measure, lines.stream().map(Pivot.Line::total).toList()));
    } else {
      for (int index = 0; index < pivot.headings().size(); index++) {
        int place = index;
        series.add(
            series(
                label(pivot.headings().get(index)),
                lines.stream().map(line -> line.cells().get(place)).toList()));
      }
    }
    boolean hasNumbers =
        series.stream().flatMap(each -> each.values().stream()).anyMatch(Objects::nonNull);
    return Optional.of(
            new Chart(
                Chart.Type.BAR,
                measure + " by " + String.join(" and ", slice().rows()),
                lines.stream().map(line -> label(line.key())).toList(),
                series,
                List.of()))
        .filter(chart -> hasNumbers && lines.size() > 1 && lines.size() <= MOST_CHARTED_ROWS);
  }

  private static Chart.Series series(String name, List<List<@Nullable String>> cells) {
    return new Chart.Series(
        name,
        Charts.values(
            cells.stream()
                .map(cell -> cell.isEmpty() ? "" : String.valueOf(cell.get(0)))
                .toList()));
  }
}
