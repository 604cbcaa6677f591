package dev.weir.ops.profile;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.QueryFacts;
import dev.weir.engine.Session;
import dev.weir.lake.LakeTable;
import dev.weir.ops.Queries;
import dev.weir.ops.export.Names;
import dev.weir.ops.profile.Profile.Correlations;
import dev.weir.run.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Profiles a table, a view or a query. It changes nothing in the lake. */
public final class Profiler {
  /** The matrix grows with the square of this. */
  private static final int MOST_CORRELATED = 50;

  /** Up to here, a copy of a column costs less than opening the table's files for each pass. */
  private static final long MOST_COPIED_ROWS = 1_000_000;

  private static final String COLUMN = "__profiled_column";

  private Profiler() {}

  /**
   * @param source a table's name, or a statement that only reads
   * @param run whose staged lake is read; null for what is published
   */
  public static Profile profile(Workspace workspace, String source, @Nullable String run) {
    try (Queries queries = Queries.open(workspace, run, source)) {
      Session session = queries.session();
      String statement = Names.statement(source);
      String query = session.asQuery(statement);
      List<Column> columns = session.describe(query);
      List<String> fields =
          IntStream.range(0, columns.size()).mapToObj(index -> "c" + index).toList();
      String table = Sql.enclosed(query) + " as source(" + String.join(", ", fields) + ")";
      QueryFacts facts = session.analyse(query);
      Optional<LakeTable> stored =
          statement.equals(source) || !facts.repeatable() || facts.relations().size() != 1
              ? Optional.empty()
              : queries.relations().findTable(facts.relations().first());
      if (stored.isEmpty()) {
        // Rows that are computed are read many times, and must be the same each time.
        session.execute("create temp table __profiled as from " + table);
        table = "temp.main.__profiled";
      }
      TaggedColumns tagged = new TaggedColumns(session, queries.relations(), query);
      List<ColumnProfiler> profilers = new ArrayList<>();
      List<Profile.Summary> summaries = new ArrayList<>();
      for (int index = 0; index < columns.size(); index++) {
        Column column = columns.get(index);
        String field = fields.get(index);
        String rows = stored.map(found -> alone(session, found, column, field)).orElse(table);
        ColumnProfiler profiler = new ColumnProfiler(session, rows, field, column.settled());
        profilers.add(profiler);
        summaries.add(profiler.summary(tagged::has));
      }
      return new Profile(
          source,
          session.number("select count(*) from " + table),
          summaries,
          correlate(session, table, profilers.stream().filter(ColumnProfiler::isNumeric).toList()),
          queries.held());
    }
  }

  /** A relation of one of a table's columns, named {@code field}. It lasts until the next call. */
  private static String alone(Session session, LakeTable table, Column column, String field) {
    String values =
        "select %s as %s from (%s)"
            .formatted(
                Sql.identifier(column.name()),
                field,
                session.storage().scanColumn(table, table.filesToRead(), column.name()));
    if (table.rowCount().orElse(Long.MAX_VALUE) <= MOST_COPIED_ROWS) {
      session.keep(COLUMN, values);
    } else {
      session.view(COLUMN, values);
    }
    return "temp.main." + COLUMN;
  }

  private static Correlations correlate(Session session, String table, List<ColumnProfiler> all) {
    List<String> names = all.stream().map(ColumnProfiler::name).toList();
    int size = Math.min(MOST_CORRELATED, all.size());
    if (size < 2) {
      return new Correlations(List.of(), List.of(), List.of());
    }
    List<String> inputs = new ArrayList<>();
    List<String> pairs = new ArrayList<>();
    for (int row = 0; row < size; row++) {
      inputs.add(all.get(row).scaled() + " as n" + row);
      for (int column = 0; column <= row; column++) {
        pairs.add("corr(n" + row + ", n" + column + ")");
      }
    }
    String query =
        "select %s from (select %s from %s)"
            .formatted(String.join(", ", pairs), String.join(", ", inputs), table);
    List<@Nullable Object> triangle = session.typedRows(query).values().get(0);
    List<List<@Nullable Double>> matrix = new ArrayList<>();
    for (int row = 0; row < size; row++) {
      List<@Nullable Double> line = new ArrayList<>();
      for (int column = 0; column < size; column++) {
        int later = Math.max(row, column);
        Object found = triangle.get(later * (later + 1) / 2 + Math.min(row, column));
        line.add(
            found instanceof Double number && Double.isFinite(number)
                ? Double.valueOf(Math.max(-1, Math.min(1, number)))
                : null);
      }
      matrix.add(line);
    }
    return new Correlations(names.subList(0, size), matrix, names.subList(size, names.size()));
  }
}
