package dev.weir.ops.profile;

import dev.weir.engine.Column;
import dev.weir.engine.Row;
import dev.weir.engine.Session;
import dev.weir.ops.profile.Profile.Bin;
import dev.weir.ops.profile.Profile.Distribution;
import dev.weir.ops.profile.Profile.Frequency;
import dev.weir.ops.profile.Profile.Outliers;
import dev.weir.ops.profile.Profile.Quantile;
import dev.weir.ops.profile.Profile.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Measures one column, exactly. Only the results leave the engine. */
final class ColumnProfiler {
  private static final List<Integer> PERCENTS = List.of(1, 5, 25, 50, 75, 95, 99);
  private static final int BINS = 20;
  private static final int LISTED = 5;
  private static final int LONGEST_TEXT = 200;
  private static final double DAY_SECONDS = 86_400;

  /** Above this the engine's sums of squares could overflow, so the numbers are scaled down. */
  private static final double HUGE = 1e60;

  private final Session session;
  private final Column column;
  private final String field;
  private final Scale scale;
  private final String from;
  private final Extent extent;

  /** What the first pass finds. The lowest and highest are finite places on the axis. */
  private record Extent(
      long nulls,
      long distinct,
      @Nullable Value min,
      @Nullable Value max,
      long values,
      long finite,
      double lowest,
      double highest) {}

  /** {@code field} is the column's name in {@code table}, which is SQL. */
  ColumnProfiler(Session session, String table, String field, Column column) {
    this.session = session;
    this.column = column;
    this.field = field;
    this.scale = Scale.of(column.type());
    this.from =
        " from (select %s%s as item, %s as place from %s)"
            .formatted(
                field, scale == Scale.NESTED ? "::varchar" : "", scale.position(field), table);
    String query =
        "select count(*) - count(item), count(distinct item), %s, %s, count(item), count(place),"
                .formatted(text("min(item)"), text("max(item)"))
            + " coalesce(min(place), 0)::varchar, coalesce(max(place), 0)::varchar";
    this.extent = session.list(query + from, this::extent).get(0);
  }

  private Extent extent(Row row) {
    boolean ranged = scale != Scale.NESTED && row.number(4) > 0;
    return new Extent(
        row.number(0),
        row.number(1),
        ranged ? scale.stored(row.text(2)) : null,
        ranged ? scale.stored(row.text(3)) : null,
        row.number(4),
        row.number(5),
        Double.parseDouble(row.text(6)),
        Double.parseDouble(row.text(7)));
  }

  /** {@code tagged} says whether the project knows that a column is personal. */
  Summary summary(Predicate<String> tagged) {
    List<Frequency> top =
        session.list(
            "select %s, count(*)%s where item is not null group by item order by 2 desc, item limit %d"
                .formatted(text("item"), from, LISTED),
            row -> new Frequency(scale.stored(row.text(0)), row.number(1)));
    return new Summary(
        column.name(),
        column.type(),
        extent.nulls(),
        extent.distinct(),
        extent.min(),
        extent.max(),
        top,
        extent.finite() == 0 ? null : distribution(),
        PersonalShape.of(session, column, "select item" + from)
            .filter(any -> !tagged.test(column.name()))
            .orElse(null));
  }

  String name() {
    return column.name();
  }

  boolean isNumeric() {
    return scale.isNumeric();
  }

  /** The column's finite numbers, in a unit in which they can be squared. */
  String scaled() {
    return "(" + scale.position(field) + ") / " + sql(unit());
  }

  private Distribution distribution() {
    String query =
        ("select avg(place / %1$s)::varchar, stddev_samp(place / %1$s)::varchar,"
                    + " unnest(quantile_cont(place / %1$s, %2$s))::varchar")
                .formatted(sql(unit()), PERCENTS.stream().map(percent -> percent / 100.0).toList())
            + from;
    List<List<@Nullable String>> rows = session.rows(query, PERCENTS.size()).values();
    List<Double> places = rows.stream().map(row -> unscaled("" + row.get(2))).toList();
    String deviation = rows.get(0).get(1);
    return new Distribution(
        extent.values() - extent.finite(),
        scale.at(unscaled("" + rows.get(0).get(0))),
        deviation != null && scale.isNumeric() ? Value.ofStatistic(unscaled(deviation)) : null,
        IntStream.range(0, PERCENTS.size())
            .mapToObj(index -> new Quantile(PERCENTS.get(index), scale.at(places.get(index))))
            .toList(),
        histogram(),
        outliers(
            places.get(PERCENTS.indexOf(25)),
            places.get(PERCENTS.indexOf(50)),
            places.get(PERCENTS.indexOf(75))));
  }

  /** Bins of whole numbers or days are a whole number of them wide, so none looks fuller by it. */
  private List<Bin> histogram() {
    double unit = unit();
    double lowest = extent.lowest() / unit;
    double span = extent.highest() / unit - lowest;
    double step = scale == Scale.WHOLE ? 1 : scale == Scale.DATE ? DAY_SECONDS : 0;
    double width = step > 0 ? Math.ceil((span / step + 1) / BINS) * step : span / BINS;
    int count =
        step > 0 ? (int) Math.min(BINS, Math.floor(span / width) + 1) : width > 0 ? BINS : 1;
    long[] rows = new long[count];
    String query =
        "select least(floor((place / %s - %s) / %s), %d)::int, count(*)%s where place is not null group by 1"
            .formatted(sql(unit), sql(lowest), sql(width > 0 ? width : 1), count - 1, from);
    for (List<Long> found : session.list(query, row -> List.of(row.number(0), row.number(1)))) {
      rows[found.get(0).intValue()] = found.get(1);
    }
    List<Bin> bins = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      double start = lowest + index * width;
      bins.add(new Bin(scale.at(start * unit), scale.at((start + width) * unit), rows[index]));
    }
    return bins;
  }

  private Outliers outliers(double lower, double median, double upper) {
    double reach = 1.5 * (upper - lower);
    if (extent.lowest() >= lower - reach && extent.highest() <= upper + reach) {
      return new Outliers(0, List.of());
    }
    String where =
        from + " where place < " + sql(lower - reach) + " or place > " + sql(upper + reach);
    return new Outliers(
        session.number("select count(*)" + where),
        session.list(
            "select %s%s group by item order by max(abs(place / 2 - %s)) desc, item limit %d"
                .formatted(text("item"), where, sql(median / 2), LISTED),
            row -> scale.stored(row.text(0))));
  }

  /** A power of two, so that scaling by it rounds nothing. */
  private double unit() {
    double largest = Math.max(Math.abs(extent.lowest()), Math.abs(extent.highest()));
    return largest > HUGE ? Math.scalb(1.0, Math.getExponent(largest)) : 1;
  }

  private double unscaled(String text) {
    return Double.parseDouble(text) * unit();
  }

  private static String text(String value) {
    return "left(%1$s::varchar, %2$d) || if(length(%1$s::varchar) > %2$d, '...', '')"
        .formatted(value, LONGEST_TEXT);
  }

  private static String sql(double number) {
    return "'" + number + "'::double";
  }
}
