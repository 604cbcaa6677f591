package dev.weir.write;

import static dev.weir.engine.StoredRows.FILE;
import static dev.weir.engine.StoredRows.POSITION;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.engine.StoredRows;
import dev.weir.lake.LakeTable;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.DataFile;

/**
 * Carries out one upsert. In its working tables the columns are numbered, not named, so that no
 * name of the user's can clash with its own.
 */
final class Upserter {
  private static final String DELETION = "__weir_deletion";

  private final Session session;
  private final Destination destination;
  private final Write.Upsert upsert;
  private final List<Column> incoming;
  private final List<Column> key;

  /** How the incoming rows whose key is stored came out. */
  private record Matches(long updated, long unchanged, long stale, long staleDeletions) {}

  Upserter(Session session, Destination destination, Write.Upsert upsert, List<Column> incoming) {
    if (upsert.key().isEmpty()) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG, "An upsert into %s needs a key.", destination.name())
          .toException();
    }
    upsert
        .key()
        .forEach(name -> ColumnNames.require(name, incoming, "The input of " + destination.name()));
    this.session = session;
    this.destination = destination;
    this.upsert = upsert;
    this.incoming = incoming;
    this.key = upsert.key().stream().map(destination::column).toList();
  }

  /** Into a table without rows, where there is nothing to match. */
  WriteResult intoEmpty() {
    if (upsert.deletedWhen() == null) {
      if (upsert.orderBy() != null) {
        // A mistake in it should show now, and not at the second delivery.
        session.describe(numbered(conformed(), DELETION));
      }
      long rows = destination.append(upsert.query(), incoming, RowOrder.IRRELEVANT);
      return new WriteResult(rows, 0, 0, 0, 0, 0);
    }
    try (TemporaryTable input = input()) {
      long deleted = session.number("select count_if(" + DELETION + ") from " + input.name());
      long rows =
          destination.append(kept(input, "true"), destination.columns(), RowOrder.IRRELEVANT);
      return new WriteResult(rows, 0, 0, 0, deleted, 0);
    }
  }

  WriteResult into(LakeTable table) {
    StoredRows stored = session.storage().scan(table);
    try (TemporaryTable input = input();
        TemporaryTable matched = TemporaryTable.of(session, "matched", match(input, stored))) {
      long deletions = session.number("select count_if(" + DELETION + ") from " + input.name());
      Matches matches = count(matched);
      String passedOver =
          "select input_row from " + matched.name() + " where outcome in ('stale', 'unchanged')";
      List<DataFile> added =
          destination.write(
              kept(input, "rowid not in (" + passedOver + ")"),
              destination.columns(),
              RowOrder.IRRELEVANT);
      new RowChange(session, destination, stored)
          .apply(
              "select %s, %s from %s where outcome in ('updated', 'deleted')"
                  .formatted(FILE, POSITION, matched.name()),
              added);
      return new WriteResult(
          Destination.rowsIn(added) - matches.updated(),
          matches.updated(),
          matches.unchanged(),
          matches.stale(),
          deletions - matches.staleDeletions(),
          0);
    }
  }

  private TemporaryTable input() {
    return TemporaryTable.of(session, "input", numbered(conformed(), DELETION));
  }

  /** The incoming rows in the table's columns, each marked as a deletion or not. */
  private String conformed() {
    String deletedWhen = upsert.deletedWhen();
    String deletion = deletedWhen == null ? "false" : Sql.enclosed(deletedWhen) + " is true";
    return "select %s, %s as %s from %s"
        .formatted(
            destination.conforming(incoming), deletion, DELETION, Sql.enclosed(upsert.query()));
  }

  /** Rows of the table's columns with those columns numbered, their rank, and some extras. */
  private String numbered(String query, String extras) {
    List<String> values = new ArrayList<>();
    for (Column column : destination.columns()) {
      values.add("named." + Sql.identifier(column.name()) + " as " + alias(column));
    }
    String orderBy = upsert.orderBy();
    values.add((orderBy == null ? "0" : Sql.enclosed(orderBy)) + " as __weir_rank");
    return "select " + String.join(", ", values) + ", " + extras + " from (" + query + ") as named";
  }

  /** The input's rows that are no deletions and meet a condition, under their real names. */
  private String kept(TemporaryTable input, String condition) {
    List<String> values = new ArrayList<>();
    for (Column column : destination.columns()) {
      values.add(alias(column) + " as " + Sql.identifier(column.name()));
    }
    return "select %s from (select * from %s where not %s and %s)"
        .formatted(String.join(", ", values), input.name(), DELETION, condition);
  }

  /**
   * One row for each stored row whose key comes in. A table that was once appended to may have
   * several for a key; they share one outcome, and one incoming row takes the place of them all.
   */
  private String match(TemporaryTable input, StoredRows stored) {
    List<String> keyMatches = new ArrayList<>();
    List<String> same =
        new ArrayList<>(List.of("given.__weir_rank is not distinct from held.__weir_rank"));
    for (Column column : destination.columns()) {
      String given = "given." + alias(column);
      String held = "held." + alias(column);
      if (key.contains(column)) {
        keyMatches.add(given + " is not distinct from " + held);
      }
      if (ColumnNames.find(column.name(), upsert.uncompared()).isEmpty()) {
        same.add(session.storage().identical(given, held, column.type()));
      }
    }
    return """
        select input_row, %1$s, %2$s, %3$s, case
          when bool_or(stale) over versions then 'stale'
          when %3$s then 'deleted'
          when same and count(*) over versions = 1 then 'unchanged'
          else 'updated' end as outcome
        from (
          select given.rowid as input_row, %1$s, %2$s, %3$s, %4$s as same,
            coalesce(given.__weir_rank < held.__weir_rank, held.__weir_rank is not null) as stale
          from (%5$s) as held join %6$s as given on %7$s)
        window versions as (partition by input_row)"""
        .formatted(
            FILE,
            POSITION,
            DELETION,
            String.join(" and ", same),
            numbered(stored.query(), FILE + ", " + POSITION),
            input.name(),
            String.join(" and ", keyMatches));
  }

  private Matches count(TemporaryTable matched) {
    String query =
        """
        select count_if(outcome = 'updated'), count_if(outcome = 'unchanged'),
          count_if(outcome = 'stale'), count_if(outcome = 'stale' and %1$s)
        from (select distinct input_row, outcome, %1$s from %2$s)"""
            .formatted(DELETION, matched.name());
    return session
        .list(query, row -> new Matches(row.number(0), row.number(1), row.number(2), row.number(3)))
        .get(0);
  }

  private String alias(Column column) {
    return "__weir_column_" + destination.columns().indexOf(column);
  }
}
