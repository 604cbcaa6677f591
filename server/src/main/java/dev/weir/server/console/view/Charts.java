package dev.weir.server.console.view;

import dev.weir.engine.Column;
import dev.weir.lake.Writes;
import dev.weir.ops.profile.Profile;
import dev.weir.server.console.view.Chart.Series;
import dev.weir.server.report.Costs;
import dev.weir.server.report.FindingHistory;
import dev.weir.server.sql.SqlResult;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The chart of each kind of report. */
public final class Charts {
  private static final int MOST_ROWS = 1000;

  private Charts() {}

  public static Chart of(FindingHistory history) {
    return Chart.of(Chart.Type.BAR, history.title(), history.labels(), history.values())
        .marking(history.marked());
  }

  public static Chart of(Profile.Distribution distribution) {
    List<Profile.Bin> bins = distribution.histogram();
    return Chart.of(
        Chart.Type.HISTOGRAM,
        "Rows from this value to the next",
        bins.stream().map(bin -> bin.from().text()).toList(),
        bins.stream().map(Profile.Bin::rows).toList());
  }

  public static Chart of(Costs costs) {
    List<String> days = costs.daily().stream().map(Costs.Line::name).toList();
    return costs.rates() == null
        ? Chart.of(
            Chart.Type.BAR,
            "Seconds of work",
            days,
            costs.daily().stream().map(day -> day.usage().milliseconds() / 1000.0).toList())
        : Chart.of(
            Chart.Type.BAR,
            "Estimated cost of the work in %s, without storage".formatted(costs.rates().currency()),
            days,
            costs.daily().stream().map(Costs.Line::price).toList());
  }

  /** Empty unless two of the versions, which come newest first, have a count. */
  public static Optional<Chart> ofVersions(List<Writes.Entry> versions) {
    List<Writes.Entry> counted =
        new ArrayList<>(versions.stream().filter(each -> each.rows() != null).toList());
    Collections.reverse(counted);
    return Optional.of(
            Chart.of(
                Chart.Type.LINE,
                "Rows",
                counted.stream().map(each -> Show.minute(each.time())).toList(),
                counted.stream().map(Writes.Entry::rows).toList()))
        .filter(chart -> counted.size() > 1);
  }

  /**
   * The first column goes along the axis and each later number is a series. Where a second column
   * with few values stands before the only number, each of its values is one.
   */
  public static Optional<Chart> of(SqlResult result) {
    List<Column> columns = result.columns();
    List<List<@Nullable String>> rows = result.rows();
    List<Integer> numbers =
        IntStream.range(1, columns.size())
            .filter(index -> columns.get(index).isNumber())
            .limit(Chart.MOST_SERIES)
            .boxed()
            .toList();
    if (numbers.isEmpty() || rows.size() < 2 || rows.size() > MOST_ROWS) {
      return Optional.empty();
    }
    Chart.Type type =
        columns.get(0).type().matches("DATE|TIME.*") ? Chart.Type.LINE : Chart.Type.BAR;
    String title =
        String.join(", ", numbers.stream().map(index -> columns.get(index).name()).toList())
            + " by "
            + columns.get(0).name();
    List<String> labels = texts(rows, 0);
    Optional<List<Series>> split =
        columns.size() == 3 && numbers.equals(List.of(2)) ? split(rows) : Optional.empty();
    if (split.isPresent()) {
      return Optional.of(
          new Chart(type, title, labels.stream().distinct().toList(), split.get(), List.of()));
    }
    List<Series> series =
        numbers.stream()
            .map(index -> new Series(columns.get(index).name(), values(texts(rows, index))))
            .toList();
    return Optional.of(new Chart(type, title, labels, series, List.of()));
  }

  /** Empty if the series would be too many, or two rows would be one point. */
  private static Optional<List<Series>> split(List<List<@Nullable String>> rows) {
    List<String> labels = texts(rows, 0);
    List<String> groups = texts(rows, 1);
    List<String> numbers = texts(rows, 2);
    Map<List<String>, String> points = new HashMap<>();
    for (int index = 0; index < rows.size(); index++) {
      points.put(List.of(labels.get(index), groups.get(index)), numbers.get(index));
    }
    List<String> names = groups.stream().distinct().toList();
    if (names.size() > Chart.MOST_SERIES || points.size() < rows.size()) {
      return Optional.empty();
    }
    return Optional.of(
        names.stream()
            .map(
                name ->
                    new Series(
                        name,
                        values(
                            labels.stream()
                                .distinct()
                                .map(label -> points.getOrDefault(List.of(label, name), ""))
                                .toList())))
            .toList());
  }

  private static List<String> texts(List<List<@Nullable String>> rows, int column) {
    return rows.stream().map(row -> Objects.requireNonNullElse(row.get(column), "null")).toList();
  }

  /** What is no finite number leaves a gap. */
  static List<@Nullable BigDecimal> values(List<String> texts) {
    List<@Nullable BigDecimal> values = new ArrayList<>();
    texts.forEach(text -> values.add(Show.decimal(text).orElse(null)));
    return values;
  }
}
