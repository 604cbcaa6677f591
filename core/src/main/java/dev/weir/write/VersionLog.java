package dev.weir.write;

import static dev.weir.write.KeyedRows.ARRIVAL;
import static dev.weir.write.Timeline.IS_CURRENT;
import static dev.weir.write.Timeline.VALID_FROM;
import static dev.weir.write.Timeline.VALID_TO;

import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.project.loads.Scd;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Every version of a table's keys. Under {@code scd: 2} they are the table itself. Under 0 and 3
 * they lie beside it and its rows are worked out from them, so the order of arrival does not count.
 */
final class VersionLog {
  private static final String DELETION = "__weir_deletion";

  /** True for an event that changes nothing: a repeat, or a deletion that was overtaken. */
  private static final String IDLE = "__weir_idle";

  private final KeyedTable table;
  private final Session session;
  private final SqlDialect dialect;
  private final Keying keying;
  private final RelationName log;
  private final RelationName deletions;
  private final String key;

  VersionLog(KeyedTable table) {
    this.table = table;
    this.session = table.session();
    this.dialect = session.dialect();
    this.keying = table.keying();
    this.log = logOf(keying);
    this.deletions = Companions.deletions(table.name());
    this.key = dialect.identifiers(keying.key());
  }

  WriteResult add(KeyedRows rows) {
    String marked =
        "select *, %s is true as %s from (%s)"
            .formatted(
                Objects.requireNonNullElse(rows.deletedWhen(), "false"), DELETION, rows.query());
    String placed = keying.orderBy() == null ? timed(marked, rows.uncompared()) : ordered(marked);
    try (TemporaryTable events = TemporaryTable.of(session, "events", placed);
        TemporaryTable unheard = TemporaryTable.of(session, "unheard", newDeletions(events))) {
      List<Long> counts =
          session
              .list(
                  "select count_if(%1$s), count_if(%2$s and not %1$s) from %3$s"
                      .formatted(DELETION, IDLE, events.name()),
                  row -> List.of(row.number(0), row.number(1)))
              .get(0);
      long given = counts.get(0);
      long repeats = counts.get(1);
      String effective = events.rows() + " where not " + IDLE;
      if (given > 0 || exists(deletions)) {
        remember(effective);
      }
      WriteResult kept = keep(effective, rows.uncompared());
      long fresh = kept.inserted() + kept.updated();
      WriteResult shown =
          log.equals(table.name()) ? kept : show(effective, given, rows.uncompared());
      long deleted = given == 0 ? 0 : endings(unheard.rows());
      long inserted = Math.min(shown.inserted(), fresh);
      long updated = Math.min(shown.updated(), fresh - inserted);
      return new WriteResult(
          inserted,
          updated,
          kept.unchanged() + repeats + given - deleted,
          fresh - inserted - updated,
          deleted,
          0);
    }
  }

  /** Makes the rows of a table that kept no versions the first ones. */
  void begin(List<String> uncompared) {
    String rows = "select *, 0 as %s from %s".formatted(ARRIVAL, dialect.relation(table.name()));
    try (TemporaryTable stored = TemporaryTable.of(session, "first_versions", rows)) {
      table.stage().drop(table.name());
      add(new KeyedRows(stored.rows(), null, uncompared));
    }
  }

  /** Makes the table anew from the versions that another type of dimension kept. */
  void showAnew(Keying before) {
    RelationName earlier = logOf(before);
    if (!earlier.equals(log)) {
      table.apply(log, new Write.Replace(all(earlier), layout()));
    }
    if (log.equals(table.name())) {
      table.stage().drop(earlier);
    } else {
      table.apply(table.name(), new Write.Replace(shown(all(log)), table.layout()));
    }
  }

  private String ordered(String rows) {
    return """
        select *, %1$s as %2$s, %3$s and %4$s < max(%4$s) over (partition by %5$s, %1$s) as %6$s
        from (%7$s)"""
        .formatted(keying.orderSql(dialect), VALID_FROM, DELETION, ARRIVAL, key, IDLE, rows);
  }

  /**
   * Starts the events of a key a microsecond apart, in the order of their arrival, and after all
   * that is stored even if the clock has gone back.
   */
  private String timed(String rows, List<String> uncompared) {
    String events = "select *, true as __weir_new from (" + rows + ")";
    String start = dialect.instant(table.now());
    if (exists(log)) {
      String current =
          "select %s, false as %s, false as __weir_new from %s where %s"
              .formatted(
                  dialect.allBut(Timeline.COLUMNS), DELETION, dialect.relation(log), IS_CURRENT);
      events = dialect.unionByName(List.of(events, current));
      String latest = "max(greatest(%s, %s))".formatted(VALID_FROM, VALID_TO);
      start =
          "greatest(%s, (select %s from %s))"
              .formatted(start, dialect.plusMicroseconds(latest, "1"), dialect.relation(log));
    }
    String earlier =
        "row_number() over (partition by %s, %s order by %s asc) - 1".formatted(key, IDLE, ARRIVAL);
    List<String> same = new ArrayList<>(List.of("true"));
    for (Column column : session.describe(events)) {
      String name = dialect.identifier(column.name());
      if (!column.name().startsWith("__weir")
          && ColumnNames.find(column.name(), uncompared).isEmpty()) {
        same.add(session.storage().identical(name, "(lag(" + name + ") over life)", column.type()));
      }
    }
    return """
        select %1$s, %2$s, %3$s as %6$s
        from (
          select *, case when lag(%7$s, 1, true) over life then %7$s
            else not %7$s and %8$s end as %2$s
          from (%9$s)
          window life as (partition by %4$s order by __weir_new asc, %5$s asc nulls last))
        where __weir_new"""
        .formatted(
            dialect.identifiers(ColumnNames.of(session.describe(rows))),
            IDLE,
            dialect.plusMicroseconds(start, earlier),
            key,
            ARRIVAL,
            VALID_FROM,
            DELETION,
            String.join(" and ", same),
            events);
  }

  /** The key and the moment of each deletion among some events that is not stored yet. */
  private String newDeletions(TemporaryTable events) {
    String columns = dialect.identifiers(keying.deletionColumns());
    String given =
        "select %s from %s where %s and not %s".formatted(columns, events.name(), DELETION, IDLE);
    return exists(deletions)
        ? "%s except select %s from %s".formatted(given, columns, dialect.relation(deletions))
        : given;
  }

  /** How many of some stored deletions end a version. The others found their key gone. */
  private long endings(String some) {
    return session.number(
        """
      select count(*) from (
        select %1$s, __weir_at as %2$s from (
          select *, lag(%4$s) over (
            partition by %1$s order by __weir_at asc nulls first, %4$s asc) as __weir_was_gone
          from (
            select %1$s, %3$s as __weir_at, false as %4$s from (%5$s)
            union all select %1$s, %2$s, true from (%6$s)))
        where %4$s and not __weir_was_gone
      ) as ending semi join (%7$s) as given on %8$s and ending.%2$s is not distinct from given.%2$s"""
            .formatted(
                key,
                dialect.identifier(keying.deletedAt()),
                VALID_FROM,
                DELETION,
                ofKeys(log, some),
                ofKeys(deletions, some),
                some,
                keying.sameKey("ending", "given", dialect)));
  }

  /** A version that comes after a deletion with the same order takes that deletion back. */
  private void remember(String events) {
    List<String> columns = keying.deletionColumns();
    String moments = "select %s from (%s)".formatted(dialect.identifiers(columns), events);
    table.apply(
        deletions,
        new Write.ReplaceWhere(
            moments + " where " + DELETION,
            Layout.DEFAULT,
            new Removal.KeysIn(Match.byColumns(columns), moments)));
  }

  private WriteResult keep(String events, List<String> uncompared) {
    String versions =
        """
        select %1$s, case when false then %3$s end as %4$s, true as %5$s
        from (%6$s) where not %2$s"""
            .formatted(
                dialect.allBut(List.of(ARRIVAL, DELETION, IDLE)),
                DELETION,
                VALID_FROM,
                VALID_TO,
                IS_CURRENT,
                events);
    String ends =
        exists(deletions)
            ? "select %s, %s as %s from (%s)"
                .formatted(
                    key,
                    dialect.identifier(keying.deletedAt()),
                    VALID_FROM,
                    ofKeys(deletions, events))
            : "select %s, %s from (%s) limit 0".formatted(key, VALID_FROM, events);
    return table.apply(
        log,
        new Write.KeepHistory(
            versions,
            layout(),
            Match.byColumns(keying.key()).key(),
            new Timeline(ends, uncompared, table.now())));
  }

  private WriteResult show(String events, long deleted, List<String> uncompared) {
    try (TemporaryTable rows = TemporaryTable.of(session, "shown", shown(ofKeys(log, events)))) {
      String query = rows.rows();
      if (deleted > 0) {
        String gone =
            "select %1$s from (%2$s) except select %1$s from %3$s"
                .formatted(key, events, rows.name());
        table.apply(
            table.name(),
            new Write.ReplaceWhere(
                query + " limit 0",
                table.layout(),
                new Removal.KeysIn(Match.byColumns(keying.key()), gone)));
      }
      return table.apply(
          table.name(),
          new Write.Upsert(query, table.layout(), keying.key(), null, null, uncompared));
    }
  }

  /** The row that each key shows. Only its versions since it was last deleted count. */
  private String shown(String versions) {
    String life = versions;
    if (exists(deletions)) {
      life =
          """
          select * from (%1$s) as version anti join %2$s as deletion
          on %3$s and coalesce(version.%4$s <= deletion.%5$s, version.%4$s is null)"""
              .formatted(
                  versions,
                  dialect.relation(deletions),
                  keying.sameKey("version", "deletion", dialect),
                  VALID_FROM,
                  dialect.identifier(keying.deletedAt()));
    }
    List<Column> columns = session.describe(life);
    List<String> own = new ArrayList<>(ColumnNames.of(columns));
    own.removeAll(Timeline.COLUMNS);
    String order = keying.scd() == Scd.ORIGINAL ? "asc nulls first" : "desc nulls last";
    String window = "over (partition by %s order by %s %s)".formatted(key, VALID_FROM, order);
    String rows = "select *, row_number() %s as __weir_age from (%s)".formatted(window, life);
    for (String tracked : keying.track()) {
      rows = withPrevious(rows, ColumnNames.require(tracked, columns, "Table " + log));
      own.add(Keying.previous(tracked));
    }
    return "select %s from (%s) where __weir_age = 1".formatted(dialect.identifiers(own), rows);
  }

  /**
   * Adds to versions, numbered by their age, their key's latest value that is not the shown one.
   */
  private String withPrevious(String versions, Column tracked) {
    String name = dialect.identifier(tracked.name());
    return """
        select %1$s, max(case when __weir_age = __weir_other then %2$s end) %3$s) as %4$s from (
          select *, min(case when not (%5$s) then __weir_age end) %3$s) as __weir_other from (
            select *, first_value(%2$s) %3$s order by __weir_age) as __weir_shown from (%6$s)))"""
        .formatted(
            dialect.allBut(List.of("__weir_shown", "__weir_other")),
            name,
            "over (partition by " + key,
            dialect.identifier(Keying.previous(tracked.name())),
            session.storage().identical(name, "__weir_shown", tracked.type()),
            versions);
  }

  private String all(RelationName stored) {
    return "select * from " + dialect.relation(stored);
  }

  private String ofKeys(RelationName stored, String events) {
    return "select * from %s as held semi join (%s) as given on %s"
        .formatted(dialect.relation(stored), events, keying.sameKey("held", "given", dialect));
  }

  private RelationName logOf(Keying kept) {
    return kept.scd() == Scd.HISTORY ? table.name() : Companions.versions(table.name());
  }

  private Layout layout() {
    return log.equals(table.name()) ? table.layout() : Layout.DEFAULT;
  }

  private boolean exists(RelationName name) {
    return table.stage().findTable(name).isPresent();
  }
}
