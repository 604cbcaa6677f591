package dev.weir.load.guard;

import static dev.weir.load.rows.RawTable.DELIVERY;

import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.load.guard.ColumnSummary.Extremes;
import dev.weir.load.guard.ColumnSummary.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the extreme numbers among all rows of some deliveries, which a sample would miss. */
record Bounds(Session session, Measures measures, String rows) {
  /** A column in a delivery. */
  record Place(int delivery, String column) {}

  /**
   * The runners-up cost as much again. They matter only behind a stray, so a column without one
   * gets its largest and its smallest size alone.
   */
  Map<Place, Extremes> after(History history) {
    LoadDialect sql = measures.sql();
    List<String> numbers =
        measures.columns().stream()
            .filter(column -> Kind.of(column.type()).isNumber())
            .map(Column::name)
            .toList();
    Map<Place, Extremes> found =
        search(
            numbers,
            column -> "nullif(abs(%s::double), 0)".formatted(measures.name(column)),
            magnitude ->
                sql.printed("max(" + magnitude + ")", "DOUBLE")
                    + ", "
                    + sql.printed("min(" + magnitude + ")", "DOUBLE"));
    List<String> doubtful =
        found.entrySet().stream()
            .filter(each -> Strays.mayBeAmong(each.getValue(), history, each.getKey().column()))
            .map(each -> each.getKey().column())
            .distinct()
            .toList();
    found.keySet().removeIf(place -> doubtful.contains(place.column()));
    found.putAll(
        search(
            doubtful,
            measures::magnitude,
            magnitude ->
                sql.greatest(magnitude, Extremes.MOST)
                    + ", "
                    + sql.least(magnitude, Extremes.MOST)));
    return found;
  }

  /**
   * @param ends gives two aggregates, of the largest magnitudes and of the smallest
   */
  private Map<Place, Extremes> search(
      List<String> columns, UnaryOperator<String> magnitude, UnaryOperator<String> ends) {
    Map<Place, Extremes> found = new HashMap<>();
    if (columns.isEmpty()) {
      return found;
    }
    List<Integer> places = IntStream.range(0, columns.size()).boxed().toList();
    String query =
        "select %1$s, %2$s from (select %1$s, %3$s from (%4$s)) group by 1"
            .formatted(
                DELIVERY,
                places.stream()
                    .map(place -> "count(m%d), %s".formatted(place, ends.apply("m" + place)))
                    .collect(Collectors.joining(", ")),
                places.stream()
                    .map(place -> magnitude.apply(columns.get(place)) + " as m" + place)
                    .collect(Collectors.joining(", ")),
                rows);
    session
        .list(
            query,
            row ->
                places.stream()
                    .filter(place -> row.number(3 * place + 1) > 0)
                    .collect(
                        Collectors.toMap(
                            place -> new Place((int) row.number(0), columns.get(place)),
                            place ->
                                new Extremes(
                                    row.number(3 * place + 1),
                                    sizes(row.text(3 * place + 2)),
                                    sizes(row.text(3 * place + 3))))))
        .forEach(found::putAll);
    return found;
  }

  /** An end that is no finite number, which each engine spells in its own way, is NaN. */
  private static List<Float> sizes(String spaced) {
    return Character.isDigit(spaced.charAt(spaced.length() - 1))
        ? Census.figures(spaced, Math::log)
        : List.of(Float.NaN);
  }
}
