package dev.weir.write;

import static dev.weir.engine.StoredRows.FILE;
import static dev.weir.engine.StoredRows.POSITION;
import static dev.weir.write.Match.INCOMING;
import static dev.weir.write.Match.STORED;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.engine.StoredRows;
import dev.weir.lake.LakeTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one keep-history write. Afterwards no key has two current versions, and none of the
 * versions that it wrote ends before it starts or overlaps another.
 */
final class HistoryKeeper {
  /**
   * Holds the value that ends current versions, so that they are still known after it is changed.
   * It does not begin with "weir.", since a rewrite of the table must keep it.
   */
  private static final String OPEN_END_PROPERTY = "weir-history.open-end";

  private final Session session;
  private final Destination destination;
  private final Write.KeepHistory write;
  private final History history;
  private final List<Column> incoming;
  private final Pairing pairing;
  private final Column start;
  private final Column end;
  private final Column id;
  private final @Nullable String earlierOpenEnd;
  private final @Nullable String openEnd;

  HistoryKeeper(
      Session session, Destination destination, Write.KeepHistory write, List<Column> incoming) {
    this.session = session;
    this.destination = destination;
    this.write = write;
    this.history = (History) write.versioning();
    this.incoming = incoming;
    this.pairing = Pairing.of(destination, new Match(write.key(), List.of()), incoming);
    this.start = destination.column(history.validFrom());
    this.end = destination.column(history.validTo());
    this.id = destination.column(history.versionId());
    this.earlierOpenEnd = destination.edit().table().properties().get(OPEN_END_PROPERTY);
    this.openEnd = evaluateOpenEnd();
  }

  /** Into a table without rows, where every incoming row is the first version of its key. */
  WriteResult intoEmpty() {
    String rows = versions("(" + conformed() + ")", Map.of(end, endOf(openEnd)));
    requireStartsBeforeOpenEnd(rows);
    recordOpenEnd();
    return new WriteResult(
        destination.append(rows, destination.columns(), RowOrder.IRRELEVANT), 0, 0, 0, 0, 0);
  }

  WriteResult into(LakeTable table) {
    StoredRows stored = session.storage().scan(table);
    try (TemporaryTable input = TemporaryTable.of(session, "input", pairing.keyed(conformed()));
        TemporaryTable begun = TemporaryTable.of(session, "begun", begun(input, stored));
        TemporaryTable ended = TemporaryTable.of(session, "ended", ended(input, begun, stored))) {
      List<String> rows = new ArrayList<>();
      rows.add(
          versions(
              begun.name(), Map.of(start, "__weir_start", end, endOf(openEnd), id, "__weir_id")));
      requireStartsBeforeOpenEnd(rows.get(0));
      rows.add(versions(ended.name(), Map.of(end, "__weir_end")));
      tombstones(ended).ifPresent(rows::add);
      List<DataFile> added =
          destination.write(
              String.join(" union all ", rows), destination.columns(), RowOrder.IRRELEVANT);
      recordOpenEnd();
      new RowChange(session, destination, stored)
          .apply("select %s, %s from %s".formatted(FILE, POSITION, ended.name()), added);
      return session
          .list(
              """
              select count_if(not __weir_follows), count_if(__weir_follows),
                (select count(*) from %s) - count(*), (select count_if(__weir_absent) from %s)
              from %s"""
                  .formatted(input.name(), ended.name(), begun.name()),
              row ->
                  new WriteResult(row.number(0), row.number(1), row.number(2), 0, 0, row.number(3)))
          .get(0);
    }
  }

  private String conformed() {
    return destination.conformed(write.query(), incoming);
  }

  /** The incoming rows that begin a version, each with its start and its id. */
  private String begun(TemporaryTable input, StoredRows stored) {
    String offered = INCOMING + "." + name(start);
    String offeredId = INCOMING + "." + name(id);
    return """
        select %1$s.*, %2$s.%3$s is not null as __weir_follows,
          case when past.__weir_versions is null or %4$s >= past.__weir_until then %4$s
            when past.__weir_until is null then coalesce(%4$s, %5$s)
            else greatest(past.__weir_until, %5$s) end as __weir_start,
          case when past.__weir_versions is null or %4$s > past.__weir_latest then %6$s
            else %7$s end as __weir_id
        from %8$s as %1$s
        left join (select * from (%9$s) where __weir_age = 1) as %2$s on %10$s
        left join (%11$s) as past on %12$s
        where %2$s.%3$s is null or %13$s"""
        .formatted(
            INCOMING,
            STORED,
            FILE,
            offered,
            now(),
            offeredId,
            rehashed(offeredId),
            input.name(),
            current(stored),
            pairing.pairs(),
            past(stored),
            pairing.sameKey("past", INCOMING),
            Sql.enclosed(history.changedWhen()));
  }

  /** For each stored key, its latest start and the time until which its history is settled. */
  private String past(StoredRows stored) {
    return """
        select %1$s, count(*) as __weir_versions, max(%2$s) as __weir_latest,
          max(greatest(%2$s, case when not %3$s then %4$s end)) as __weir_until
        from (%5$s) group by %1$s"""
        .formatted(
            pairing.keyColumns(),
            name(start),
            isCurrent(),
            dialect().cast(name(end), start.type()),
            pairing.candidates(stored));
  }

  /**
   * The current versions. A table that another tool wrote may have several for a key: the latest
   * has the age 1, and each other one ends where the next starts.
   */
  private String current(StoredRows stored) {
    return """
        select *, row_number() over latest as __weir_age, lag(%1$s) over latest as __weir_next
        from (%2$s) where %3$s
        window latest as (partition by %4$s order by %1$s desc nulls last, %5$s desc, %6$s desc)"""
        .formatted(
            name(start),
            pairing.candidates(stored),
            isCurrent(),
            pairing.keyColumns(),
            FILE,
            POSITION);
  }

  /** The current versions that get another end. */
  private String ended(TemporaryTable input, TemporaryTable begun, StoredRows stored) {
    History.Absence absence = history.absence();
    String absent =
        absence == null
            ? "false"
            : "__weir_age = 1 and __weir_present is null and %s is true"
                .formatted(Sql.enclosed(absence.endsWhen()));
    return """
        select * from (
          select %1$s.*, (%2$s) as __weir_absent, cast(case
            when __weir_age > 1 then coalesce(__weir_next, %3$s)
            when begun.__weir_follows then begun.__weir_start
            when %2$s then greatest(%1$s.%4$s, %3$s)
            else %5$s end as %6$s) as __weir_end
          from (%7$s) as %1$s
          left join %8$s as begun on %9$s
          left join (select %10$s, true as __weir_present from %11$s) as given on %12$s)
        where __weir_end is distinct from %13$s"""
        .formatted(
            STORED,
            absent,
            now(),
            name(start),
            endOf(openEnd),
            dialect().type(end.type()),
            current(stored),
            begun.name(),
            pairing.sameKey("begun", STORED),
            pairing.keyColumns(),
            input.name(),
            pairing.sameKey("given", STORED),
            name(end));
  }

  private Optional<String> tombstones(TemporaryTable ended) {
    return Optional.ofNullable(history.absence())
        .flatMap(History.Absence::tombstone)
        .map(
            marks -> {
              Map<Column, String> values = new HashMap<>();
              marks.forEach((column, value) -> values.put(destination.column(column), value));
              values.putAll(
                  Map.of(start, "__weir_end", end, endOf(openEnd), id, rehashed(name(id))));
              return versions(ended.name(), values) + " where __weir_absent";
            });
  }

  /** The table's columns out of some rows, a few of them with other values. */
  private String versions(String rows, Map<Column, String> values) {
    List<String> select = new ArrayList<>();
    for (Column column : destination.columns()) {
      String value = values.get(column);
      select.add(
          value == null
              ? name(column)
              : dialect().cast(value, column.type()) + " as " + name(column));
    }
    return "select " + String.join(", ", select) + " from " + rows;
  }

  private String isCurrent() {
    return "(%1$s is null or %1$s is not distinct from %2$s or %1$s is not distinct from %3$s)"
        .formatted(name(end), endOf(openEnd), endOf(earlierOpenEnd));
  }

  private @Nullable String evaluateOpenEnd() {
    String expression = history.openEnd();
    if (expression == null) {
      return null;
    }
    String text = dialect().text(dialect().cast(Sql.enclosed(expression), end.type()), end.type());
    return session.rows("select " + text, 1).values().get(0).get(0);
  }

  private void recordOpenEnd() {
    if (openEnd != null) {
      destination.edit().setProperties(Map.of(OPEN_END_PROPERTY, openEnd));
    } else if (earlierOpenEnd != null) {
      destination.edit().removeProperties(Set.of(OPEN_END_PROPERTY));
    }
  }

  private void requireStartsBeforeOpenEnd(String rows) {
    if (openEnd == null) {
      return;
    }
    String late =
        "select %1$s from (%2$s) where %1$s >= %3$s".formatted(name(start), rows, endOf(openEnd));
    List<List<@Nullable String>> found = session.rows(late, 1).values();
    if (!found.isEmpty()) {
      throw Problem.of(
              ErrorCode.INVALID_DATA,
              "A version in %s would start at %s, which is not before %s, the end of current rows.",
              destination.name(),
              found.get(0).get(0),
              openEnd)
          .withHint("Mend that time, or end current rows at a later one.")
          .toException();
    }
  }

  private String endOf(@Nullable String text) {
    return dialect().cast(text == null ? "null" : dialect().literal(text), end.type());
  }

  private String now() {
    return History.timeFor(start, history.now(), dialect());
  }

  private String rehashed(String earlier) {
    String now = dialect().text(dialect().timestamp(history.now()), SqlDialect.TIMESTAMP);
    return History.versionId(List.of(earlier, now));
  }

  private String name(Column column) {
    return dialect().identifier(column.name());
  }

  private SqlDialect dialect() {
    return session.dialect();
  }
}
