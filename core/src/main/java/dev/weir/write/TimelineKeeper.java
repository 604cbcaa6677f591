package dev.weir.write;

import static dev.weir.engine.StoredRows.FILE;
import static dev.weir.engine.StoredRows.POSITION;
import static dev.weir.write.Timeline.IS_CURRENT;
import static dev.weir.write.Timeline.VALID_FROM;
import static dev.weir.write.Timeline.VALID_TO;

import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.engine.StoredRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;

/** Carries out one keep-history write by a timeline. It rewrites only the versions that change. */
final class TimelineKeeper {
  private final Session session;
  private final Destination destination;
  private final Timeline timeline;
  private final Pairing pairing;
  private final String incomingRows;

  TimelineKeeper(
      Session session, Destination destination, Write.KeepHistory write, List<Column> incoming) {
    this.session = session;
    this.destination = destination;
    this.timeline = (Timeline) write.versioning();
    this.pairing = Pairing.of(destination, new Match(write.key(), List.of()), incoming);
    this.incomingRows = pairing.keyed(destination.conformed(write.query(), incoming));
  }

  WriteResult intoEmpty() {
    String none = dialect().withoutRows(destination.columns());
    return into(
        new StoredRows(
            "select *, 0 as %s, cast(0 as bigint) as %s from (%s)".formatted(FILE, POSITION, none),
            List.of()));
  }

  WriteResult into(StoredRows stored) {
    try (TemporaryTable held = TemporaryTable.of(session, "held", touched(stored));
        TemporaryTable input = TemporaryTable.of(session, "input", compared(held));
        TemporaryTable placed = TemporaryTable.of(session, "placed", placed(held, input))) {
      Map<String, String> ends = Map.of(VALID_TO, "__weir_end", IS_CURRENT, "__weir_last");
      String values =
          ColumnNames.of(destination.columns()).stream()
              .map(
                  name ->
                      ends.getOrDefault(name, dialect().identifier(name))
                          + " as "
                          + dialect().identifier(name))
              .collect(Collectors.joining(", "));
      String changed = "select %s from %s where __weir_changed".formatted(values, placed.name());
      List<DataFile> added = destination.write(changed, destination.columns(), RowOrder.IRRELEVANT);
      String going =
          "select %1$s, %2$s from %3$s except select %1$s, %2$s from %4$s where not __weir_changed";
      new RowChange(session, destination, stored)
          .apply(going.formatted(FILE, POSITION, held.name(), placed.name()), added);
      return count(held, input, placed);
    }
  }

  private String deletions() {
    String query = timeline.deletions();
    return "select %s, %s from (%s)"
        .formatted(
            pairing.keyColumns(),
            VALID_FROM,
            pairing.keyed(destination.conformed(query, session.describe(query))));
  }

  /** The stored versions of the keys that the write is about. */
  private String touched(StoredRows stored) {
    return """
        select * from (%1$s) as held
        semi join (select %2$s from (%3$s) union all select %2$s from (%4$s)) as given on %5$s"""
        .formatted(
            pairing.candidates(stored),
            pairing.keyColumns(),
            incomingRows,
            deletions(),
            pairing.sameKey("held", "given"));
  }

  /** The incoming rows, each marked if that very version is stored. */
  private String compared(TemporaryTable held) {
    List<String> same = new ArrayList<>(List.of("held." + FILE + " is not null"));
    for (Column column : destination.columns()) {
      if (ColumnNames.find(column.name(), timeline.uncompared()).isEmpty()
          && !Timeline.COLUMNS.contains(column.name())) {
        String name = dialect().identifier(column.name());
        same.add(session.storage().identical("given." + name, "held." + name, column.type()));
      }
    }
    return "select given.*, %s as __weir_same from (%s) as given left join %s as held on %s"
        .formatted(String.join(" and ", same), incomingRows, held.name(), sameVersion());
  }

  private String sameVersion() {
    return "%1$s and held.%2$s is not distinct from given.%2$s"
        .formatted(pairing.sameKey("held", "given"), VALID_FROM);
  }

  /** Each version of those keys, with the end that it is to have. */
  private String placed(TemporaryTable held, TemporaryTable input) {
    String fresh = "select *, 0 as __weir_kind from " + input.name() + " where not __weir_same";
    String staying =
        "select held.*, 0 as __weir_kind from %s as held anti join (%s) as given on %s"
            .formatted(held.name(), fresh, sameVersion());
    String ends = "select *, 1 as __weir_kind from (" + deletions() + ")";
    return """
        select *, %1$s is null or __weir_end is distinct from %2$s
          or __weir_last is distinct from %3$s as __weir_changed
        from (
          select *, lead(__weir_kind) over life is null as __weir_last,
            case when lead(__weir_kind) over life = 1
                and lead(%4$s) over life is not distinct from %4$s
              then least(lead(%4$s, 2) over life, coalesce(%2$s, greatest(%4$s, %5$s)))
              else lead(%4$s) over life end as __weir_end
          from (%6$s)
          window life as (partition by %7$s order by %4$s asc nulls first, __weir_kind asc))
        where __weir_kind = 0"""
        .formatted(
            FILE,
            VALID_TO,
            IS_CURRENT,
            VALID_FROM,
            now(),
            dialect().unionByName(List.of(staying, fresh, ends)),
            pairing.keyColumns());
  }

  /** Null where versions are numbered, and have no time. */
  private String now() {
    String type = destination.column(VALID_FROM).type();
    if (type.equals(SqlDialect.INSTANT)) {
      return dialect().instant(timeline.now());
    }
    boolean isTime = type.equals("DATE") || type.startsWith("TIMESTAMP");
    return dialect().cast(isTime ? dialect().timestamp(timeline.now()) : "null", type);
  }

  /** A key's first version is inserted. Any other new one updates the key, as does one restored. */
  private WriteResult count(TemporaryTable held, TemporaryTable input, TemporaryTable placed) {
    String query =
        """
        select count(*), count_if(__weir_same) - (
          select count(*) from %4$s where %5$s is not null and __weir_last and not %6$s
        ), (
          select count(*) from (select %1$s from %2$s except select %1$s from %3$s))
        from %2$s"""
            .formatted(
                pairing.keyColumns(), input.name(), held.name(), placed.name(), FILE, IS_CURRENT);
    return session
        .list(
            query,
            row ->
                new WriteResult(
                    row.number(2),
                    row.number(0) - row.number(1) - row.number(2),
                    row.number(1),
                    0,
                    0,
                    0))
        .get(0);
  }

  private SqlDialect dialect() {
    return session.dialect();
  }
}
