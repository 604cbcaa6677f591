package dev.weir.write;

import static dev.weir.write.Match.INCOMING;
import static dev.weir.write.Match.STORED;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.StoredRows;
import dev.weir.lake.LakeTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The SQL by which every keyed write finds the stored rows that belong to its incoming ones. */
record Pairing(Destination destination, Match match) {
  /**
   * @param incoming the columns of the rows that come in
   */
  static Pairing of(Destination destination, Match match, List<Column> incoming) {
    if (match.key().isEmpty()) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "A write into %s needs a key.", destination.name())
          .toException();
    }
    for (Match.Part part : match.key()) {
      if (part instanceof Match.Named named) {
        ColumnNames.require(named.column(), incoming, "The input of " + destination.name());
      }
    }
    return new Pairing(destination, match);
  }

  /** The columns that {@link #keyed} adds, with commas between them. */
  String keyColumns() {
    return parts().mapToObj(Pairing::keyColumn).collect(Collectors.joining(", "));
  }

  /** Rows of the table's columns, with their key added. */
  String keyed(String query) {
    String key =
        parts()
            .mapToObj(
                index ->
                    match.key().get(index).sql(destination.session().dialect())
                        + " as "
                        + keyColumn(index))
            .collect(Collectors.joining(", "));
    return "select *, %s from (%s) as %s".formatted(key, query, tableAlias(destination));
  }

  /** The rows of the files that may hold a key of some rows, which have the table's columns. */
  StoredRows reachable(LakeTable table, String rows) {
    List<String> columns = new ArrayList<>();
    for (Match.Part part : match.key()) {
      if (part instanceof Match.Named named) {
        columns.add(destination.column(named.column()).name());
      }
    }
    return destination.session().storage().scanForKeys(table, columns, rows);
  }

  /** The stored rows that can match at all, with their key. */
  String candidates(StoredRows stored) {
    String rows = stored.query();
    for (String condition : match.conditions()) {
      if (!mentions(condition, INCOMING)) {
        rows = where(rows, destination, condition);
      }
    }
    return keyed(rows);
  }

  /** The join condition between candidates and keyed incoming rows, under their two names. */
  String pairs() {
    StringBuilder all = new StringBuilder(sameKey(STORED, INCOMING));
    for (String condition : match.conditions()) {
      if (mentions(condition, INCOMING)) {
        all.append(" and ").append(Sql.enclosed(condition));
      }
    }
    return all.toString();
  }

  String sameKey(String left, String right) {
    return parts()
        .mapToObj(
            index ->
                "%1$s.%3$s is not distinct from %2$s.%3$s".formatted(left, right, keyColumn(index)))
        .collect(Collectors.joining(" and "));
  }

  /** The stored rows that meet a condition, which calls them by the table's name or as stored. */
  static String where(String rows, Destination destination, String condition) {
    String alias = mentions(condition, STORED) ? STORED : tableAlias(destination);
    return "select * from (%s) as %s where %s".formatted(rows, alias, Sql.enclosed(condition));
  }

  private static String tableAlias(Destination destination) {
    return destination.session().dialect().identifier(destination.name().name());
  }

  private IntStream parts() {
    return IntStream.range(0, match.key().size());
  }

  private static String keyColumn(int index) {
    return "__weir_match_" + index;
  }

  private static boolean mentions(String condition, String alias) {
    return condition.toUpperCase(Locale.ROOT).contains(alias);
  }
}
