package dev.weir.write;

import dev.weir.base.ErrorCode;
import dev.weir.base.LoadMarks;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.StoredRows;
import dev.weir.lake.LakeTable;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.project.loads.Retain;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import org.apache.iceberg.BaseFileScanTask;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.ResidualEvaluator;

/** Deletes the rows of a table that are past its {@code retain}, and those kept beside it. */
public record Retention(Session session, RelationName name, Retain retain, Instant now) {
  /** A row in quarantine has no time but that of its arrival. */

  /**
   * What is past the age in a table.
   *
   * @param undated the rows whose value is no time, so that they never go
   * @param hasWork whether there is anything to delete, be it only beside the table or in its files
   */
  public record Survey(long expired, long undated, boolean hasWork) {}

  /** A table, and the column by which its rows age. */
  private record Part(LakeTable table, Column column) {}

  /** Changes nothing. A table that does not exist has nothing past its age. */
  public Survey survey(Relations lake) {
    List<Part> parts = parts(lake);
    if (parts.isEmpty()) {
      return new Survey(0, 0, false);
    }
    Part own = parts.get(0);
    String rows = session.storage().scan(own.table()).query();
    return new Survey(
        count(rows, isPast(own.column(), now)),
        undated(lake),
        parts.stream().anyMatch(part -> !filesWithExpired(part, now).isEmpty()));
  }

  /** The rows whose value is neither null nor a time. */
  public long undated(Relations lake) {
    Part own = parts(lake).stream().findFirst().orElse(null);
    if (own == null || isTime(own.column())) {
      return 0;
    }
    return count(
        session.storage().scan(own.table()).query(),
        session.dialect().identifier(own.column().name())
            + " is not null and "
            + end(own.column())
            + " is null");
  }

  /**
   * Stages the deletion.
   *
   * @param slack for how long the bytes of a deleted row may wait for their file to be rewritten
   * @return how many rows left the table itself
   */
  public long apply(Stage stage, Duration slack) {
    long removed = 0;
    for (Part part : parts(stage)) {
      long gone = delete(part, stage);
      removed += part.table().name().equals(name) ? gone : 0;
      Part after = new Part(stage.findTable(part.table().name()).orElseThrow(), part.column());
      List<FileScanTask> files = filesWithExpired(after, now.minus(slack));
      if (!files.isEmpty()) {
        new Compaction(after.table(), files, List.of()).apply(session, stage);
      }
    }
    return removed;
  }

  private long delete(Part part, Stage stage) {

    LakeTable table = part.table();
    StoredRows stored = session.storage().scan(table);
    String condition = isPast(part.column(), now);
    if (count(stored.query(), condition) == 0) {
      return 0;
    }
    String places =
        "select %s, %s from (%s) where %s"
            .formatted(StoredRows.FILE, StoredRows.POSITION, stored.query(), condition);
    Destination destination =
        new Destination(session, table.name(), stage.edit(table.name()), columns(table));
    long removed = new RowChange(session, destination, stored).apply(places, List.of());
    new Compactor(session, stage).tidy(table, new WriteResult(0, 0, 0, 0, 0, removed));
    return removed;
  }

  /** Rows that were deleted count too, since their bytes are still there. */
  private List<FileScanTask> filesWithExpired(Part part, Instant asOf) {
    List<FileScanTask> files = part.table().files();
    String stored =
        session.storage().scan(part.table(), files.stream().map(Retention::whole).toList()).query();
    return session.list(
        "select distinct %s from (%s) where %s order by 1"
            .formatted(StoredRows.FILE, stored, isPast(part.column(), asOf)),
        row -> files.get((int) row.number(0)));
  }

  private static FileScanTask whole(FileScanTask task) {
    return task.deletes().isEmpty()
        ? task
        : new BaseFileScanTask(
            task.file(),
            new DeleteFile[0],
            SchemaParser.toJson(task.schema()),
            PartitionSpecParser.toJson(task.spec()),
            ResidualEvaluator.unpartitioned(Expressions.alwaysTrue()));
  }

  /** The table itself first. */
  private List<Part> parts(Relations lake) {
    LakeTable table = lake.findTable(name).orElse(null);
    if (table == null) {
      return List.of();
    }
    List<Part> parts = new ArrayList<>(List.of(new Part(table, timeColumn(table))));
    for (RelationName companion : Companions.of(name, lake)) {
      LakeTable beside = lake.findTable(companion).orElse(null);
      if (beside != null) {
        List<Column> columns = columns(beside);
        ColumnNames.findColumn(retain.column().name(), columns)
            .or(
                () ->
                    ColumnNames.findColumn(LoadMarks.LOADED_AT, columns)
                        .filter(any -> companion.equals(name.quarantine())))
            .ifPresent(column -> parts.add(new Part(beside, column)));
      }
    }
    return parts;
  }

  private Column timeColumn(LakeTable table) {
    String wanted = retain.column().name();
    List<Column> columns = columns(table);
    Column column =
        ColumnNames.findColumn(wanted, columns)
            .orElseThrow(
                () ->
                    invalid("%s has no column '%s' to retain its rows by.".formatted(name, wanted))
                        .withHint("Name a column that holds a date or a timestamp.")
                        .suggesting(wanted, ColumnNames.of(columns))
                        .toException());
    if (!isTime(column) && !column.type().matches("(?i)varchar.*|.*int(eger)?|\"?null\"?")) {
      throw invalid("The column '%s' is a %s, not a time.".formatted(wanted, column.type()))
          .withHint("Name a date, a timestamp, or text such as 2026-03.")
          .toException();
    }
    return column;
  }

  private Problem invalid(String message) {
    return Problem.of(ErrorCode.INVALID_CONFIG, "%s", message).at(retain.column().location());
  }

  private static boolean isTime(Column column) {
    return column.type().matches("(?i)date|timestamp[\\w ]*");
  }

  /** A day or a month is past once all of it is. A time without a zone is in UTC. */
  private String isPast(Column column, Instant asOf) {
    Instant cutoff = retain.age().before(asOf);
    LocalDate day = LocalDate.ofInstant(cutoff, ZoneOffset.UTC);
    if (day.getYear() < 1) {
      return "false";
    }
    SqlDialect dialect = session.dialect();
    String value = dialect.identifier(column.name());
    String type = column.type().toLowerCase(Locale.ROOT);
    if (type.equals("date")) {
      return value + " < date " + dialect.literal(day.toString());
    }
    if (type.endsWith("tz") || type.endsWith("with time zone")) {
      return value + " < " + dialect.instant(cutoff);
    }
    return (isTime(column) ? value + " < " : end(column) + " <= ") + dialect.timestamp(cutoff);
  }

  /** The end of the year, quarter, month or day that a text names, or the instant that it names. */
  private String end(Column column) {
    SqlDialect dialect = session.dialect();
    String text = dialect.text(dialect.identifier(column.name()), column.type());
    String digits = "replace(replace(%s, '-', ''), '/', '')".formatted(text);
    String month = "substr(%s, 5, 2)".formatted(digits);
    String quarter =
        "substr('--01040710', 2 * try_cast(right(%s, 1) as integer) + 1, 2)".formatted(text);
    BinaryOperator<String> start =
        (inMonth, onDay) ->
            dialect.tryCast(
                "left(%s, 4) || '-' || %s || '-' || %s".formatted(text, inMonth, onDay),
                SqlDialect.TIMESTAMP);
    return """
        case when not %s then null
          when length(%s) = 4 then %s + interval 1 year
          when %s then %s + interval 3 month
          when %s then %s + interval 1 month
          when %s then %s + interval 1 day
          when %s then %s end"""
        .formatted(
            dialect.matches(text, "^(19|20)\\d\\d"),
            text,
            start.apply("'01'", "'01'"),
            dialect.matchesWhole(text, "\\d{4}-?[Qq][1-4]"),
            start.apply(quarter, "'01'"),
            dialect.matchesWhole(text, "\\d{4}[-/]?\\d\\d"),
            start.apply(month, "'01'"),
            dialect.matchesWhole(text, "\\d{8}|\\d{4}(-\\d\\d-|/\\d\\d/)\\d\\d"),
            start.apply(month, "right(" + text + ", 2)"),
            dialect.matches(text, "^\\d+\\D\\d+\\D\\d"),
            dialect.inUtc(dialect.tryCast(text, SqlDialect.INSTANT), SqlDialect.INSTANT));
  }

  private List<Column> columns(LakeTable table) {
    return session.storage().columns(table);
  }

  private long count(String rows, String condition) {
    return session.number("select count(*) from (" + rows + ") where " + condition);
  }
}
