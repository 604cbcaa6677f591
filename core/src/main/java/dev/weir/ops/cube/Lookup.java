package dev.weir.ops.cube;

import dev.weir.base.RelationName;
import dev.weir.base.Rows;
import dev.weir.base.Sql;
import dev.weir.project.manifest.Cube;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queries that find a slice's rows in a cube's table. */
record Lookup(Cube cube, RelationName table, Slice slice, Function<String, Rows> queries) {

  /** The first values that some of the slice's dimensions have together, in their order. */
  List<List<@Nullable String>> values(List<String> dimensions, int most) {
    if (dimensions.isEmpty()) {
      return List.of();
    }
    return queries
        .apply(
            "select distinct %1$s %2$s order by %1$s limit %3$d"
                .formatted(Sql.identifiers(dimensions), from(slice.rows(), slice.columns()), most))
        .values();
  }

  /** The measures of the first rows and columns of a level, by the values of both. */
  Map<List<@Nullable String>, List<@Nullable String>> measures(
      List<String> rows, int mostRows, List<String> columns, int mostColumns) {
    List<String> key = Stream.concat(rows.stream(), columns.stream()).toList();
    String query =
        "select %s %s qualify dense_rank() over (%s) <= %d and dense_rank() over (%s) <= %d"
            .formatted(
                Sql.identifiers(Stream.concat(key.stream(), slice.measures().stream()).toList()),
                from(rows, columns),
                order(rows),
                mostRows,
                order(columns),
                mostColumns);
    Map<List<@Nullable String>, List<@Nullable String>> found = new HashMap<>();
    for (List<@Nullable String> row : queries.apply(query).values()) {
      found.put(row.subList(0, key.size()), row.subList(key.size(), row.size()));
    }
    return found;
  }

  private String from(List<String> rows, List<String> columns) {
    Set<String> grouped = new HashSet<>(slice.fixed().keySet());
    grouped.addAll(rows);
    grouped.addAll(columns);
    StringBuilder sql =
        new StringBuilder(
            "from %s where %s = %s"
                .formatted(table.sql(), Cube.LEVEL, Sql.literal(cube.level(grouped))));
    slice
        .fixed()
        .forEach(
            (dimension, value) ->
                sql.append(" and ")
                    .append(Sql.identifier(dimension))
                    .append(
                        value.map(text -> "::varchar = " + Sql.literal(text)).orElse(" is null")));
    return sql.toString();
  }

  private static String order(List<String> dimensions) {
    return dimensions.isEmpty() ? "" : "order by " + Sql.identifiers(dimensions);
  }
}
