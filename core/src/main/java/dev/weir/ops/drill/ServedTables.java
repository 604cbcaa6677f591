package dev.weir.ops.drill;

import dev.weir.base.RelationName;
import dev.weir.base.RunRecord;
import dev.weir.base.Sql;
import dev.weir.check.RowDifference;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.ops.Queries;
import dev.weir.ops.drill.DrillReport.Change;
import dev.weir.ops.drill.DrillReport.Movement;
import dev.weir.run.Workspace;
import dev.weir.write.ColumnNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The served tables as a clean delivery leaves them, to measure a spoilt one against. */
final class ServedTables {
  private final Workspace scratch;
  private final List<Right> tables = new ArrayList<>();

  /** The right rows of one table, each value as text. */
  private record Right(RelationName name, List<Column> columns, String rows) {
    Right without(List<String> names) {
      return new Right(
          name, columns.stream().filter(column -> !names.contains(column.name())).toList(), rows);
    }
  }

  /** Takes the tables as a clean run left them. */
  ServedTables(Workspace scratch, List<RelationName> names, RunRecord clean, Path folder) {
    this.scratch = scratch;
    try (Queries queries = Queries.open(scratch, clean.id(), "")) {
      Session session = queries.session();
      for (RelationName name : names) {
        if (queries.relations().find(name).isPresent()) {
          List<Column> columns = session.describe("from " + name.sql());
          Path file = Rehearsals.newFile(folder);
          session.execute(
              "copy (%s) to %s (format parquet)"
                  .formatted(texts(name, columns), Sql.literal(file.toString())));
          tables.add(new Right(name, columns, Recording.scan(file)));
        }
      }
    }
  }

  /** Leaves out the columns that another clean run fills otherwise, as the clock does. */
  void ignoreWhatDiffersIn(RunRecord clean) {
    try (Queries queries = Queries.open(scratch, clean.id(), "")) {
      tables.replaceAll(table -> table.without(difference(table, queries.session()).columns()));
    }
    tables.removeIf(table -> table.columns().isEmpty());
  }

  List<Movement> movedBy(RunRecord run) {
    List<Movement> moved = new ArrayList<>();
    try (Queries queries = Queries.open(scratch, run.id(), "")) {
      Session session = queries.session();
      for (Right table : tables) {
        long rows = session.number("select count(*) " + table.rows());
        List<String> present = ColumnNames.of(session.describe("from " + table.name().sql()));
        if (!present.containsAll(ColumnNames.of(table.columns()))) {
          moved.add(new Movement(table.name().toString(), rows, rows, null));
          continue;
        }
        RowDifference difference = difference(table, session);
        long changed = Math.max(difference.onlyLeft(), difference.onlyRight());
        if (changed > 0) {
          moved.add(
              new Movement(
                  table.name().toString(), rows, changed, largest(table, session).orElse(null)));
        }
      }
    }
    return moved;
  }

  private static RowDifference difference(Right table, Session session) {
    List<String> names = ColumnNames.of(table.columns());
    return RowDifference.of(
        session,
        new RowDifference.Side("right", "select " + Sql.identifiers(names) + " " + table.rows()),
        new RowDifference.Side("built", texts(table.name(), table.columns())),
        names,
        0);
  }

  /** Numbers are summed by the columns that are not numbers, so no key need be known. */
  private static Optional<Change> largest(Right table, Session session) {
    String where =
        table.columns().stream()
            .filter(column -> !column.isNumber())
            .map(column -> ", " + Sql.identifier(column.name()))
            .collect(Collectors.joining("", "concat_ws(', ', null", ")"));
    return table.columns().stream()
        .filter(Column::isNumber)
        .flatMap(column -> largest(table, column, where, session))
        .max(Comparator.comparing(change -> Math.abs(change.share())));
  }

  private static Stream<Change> largest(Right table, Column column, String where, Session session) {
    Function<String, String> sums =
        rows ->
            "(select %s as place, sum(%s::double) as total from (%s) group by 1)"
                .formatted(where, Sql.identifier(column.name()), rows);
    String query =
        """
        select place, good.total::varchar, bad.total::varchar from %s as good join %s as bad using (place)
        where isfinite(good.total) and isfinite(bad.total) and good.total <> 0
          and abs(bad.total / good.total - 1) > 1e-9
        order by abs(bad.total / good.total - 1) desc, place limit 1"""
            .formatted(sums.apply(table.rows()), sums.apply(texts(table.name(), table.columns())));
    return session
        .list(
            query,
            row ->
                new Change(
                    column.name(),
                    row.text(0),
                    Double.parseDouble(row.text(1)),
                    Double.parseDouble(row.text(2))))
        .stream();
  }

  /** A sum of floating-point numbers differs in its last digits with the order of its terms. */
  private static String texts(RelationName table, List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                (column.type().matches("FLOAT|DOUBLE")
                        ? "printf('%%.9g', %1$s) as %1$s"
                        : "%1$s::varchar as %1$s")
                    .formatted(Sql.identifier(column.name())))
        .collect(Collectors.joining(", ", "select ", " from " + table.sql()));
  }
}
