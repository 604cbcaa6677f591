package dev.weir.connectors.spark;

import dev.weir.base.Rows;
import dev.weir.base.Sql;
import dev.weir.connectors.spark.storage.SparkTypes;
import dev.weir.engine.Column;
import dev.weir.engine.Row;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.TypedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of queries, in the forms that the client and the rest of Weir can take. */
record Results(Sender sender, SqlDialect dialect) {
  List<Column> describe(String query) {
    return sender.query(query, rows -> SparkTypes.columns(rows.schema()));
  }

  <T> List<T> list(String query, Function<Row, T> rowReader) {
    return collect(query).stream().<T>map(rowReader).toList();
  }

  /** The query with each column that only Spark knows the type of as text. */
  String storable(String query) {
    return recast(query, describe(query), Results::isForeign);
  }

  TypedRows typedRows(String query) {
    List<Column> columns = describe(query);
    return new TypedRows(
        columns,
        collect(recast(query, columns, Results::isForeign)).stream()
            .map(SparkRow::values)
            .toList());
  }

  /** Whether a column has a type that only Spark knows. */
  private static boolean isForeign(Column column) {
    return !SparkTypes.isStorable(column.type());
  }

  Rows rows(String query, List<Column> columns, int limit) {
    List<List<@Nullable String>> values =
        list(
            recast(query, columns, column -> true) + " limit " + limit,
            row ->
                IntStream.range(0, columns.size())
                    .<@Nullable String>mapToObj(row::textOrNull)
                    .toList());
    return new Rows(columns.stream().map(Column::name).toList(), values);
  }

  /**
   * The query with some columns as text, and with a suffix on each name that an earlier one has.
   */
  private String recast(String query, List<Column> columns, Predicate<Column> asText) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> places = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (Column column : columns) {
      String place = "c" + places.size();
      String name = column.name();
      for (int suffix = 1; !taken.add(name); suffix++) {
        name = column.name() + "_" + suffix;
      }
      places.add(place);
      values.add(
          (asText.test(column) ? dialect.text(place, column.type()) : place)
              + " as "
              + dialect.identifier(name));
    }
    return "select %s from %s as result(%s)"
        .formatted(String.join(", ", values), Sql.enclosed(query), String.join(", ", places));
  }

  private List<SparkRow> collect(String query) {
    // The client cannot read a row in which two columns have one name.
    return sender
        .query(
            query,
            rows ->
                rows.toDF(
                        IntStream.range(0, rows.schema().size())
                            .mapToObj(index -> "c" + index)
                            .toArray(String[]::new))
                    .collectAsList())
        .stream()
        .map(SparkRow::new)
        .toList();
  }
}
