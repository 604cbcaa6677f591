package dev.weir.load;

import static dev.weir.load.rows.RawTable.DELETION;
import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.LINE;
import static dev.weir.load.rows.RawTable.REASON;
import static dev.weir.load.rows.RawTable.RECORD;
import static dev.weir.load.rows.RawTable.SEQUENCE;

import dev.weir.base.Digest;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.engine.Storage.RowOrder;
import dev.weir.load.rows.RawTable;
import dev.weir.load.settle.Settlement;
import dev.weir.load.source.Batch;
import dev.weir.load.source.Effect;
import dev.weir.load.source.Field;
import dev.weir.load.source.Marks;
import dev.weir.load.source.Slices;
import dev.weir.project.loads.LoadDefinition.Mode;
import dev.weir.project.loads.Setting;
import dev.weir.write.KeyedTable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Moves the rows of a feed's batches into the raw table. */
final class BatchRows {
  private static final String NO_KEY = "the row deletes a key, which needs mode: upsert";

  private final Bay bay;

  /** Both a batch's digest and its rows need these. */
  private final IdentityHashMap<Effect.KeepOnly, Optional<String>> missingKeys =
      new IdentityHashMap<>();

  BatchRows(Bay bay) {
    this.bay = bay;
  }

  /** A digest of a batch's rows, whatever their order. */
  String content(Batch batch) {
    Marks marks = batch.marks();
    // Nested values and intervals that differ may be equal to the engine, and so hash alike.
    Stream<String> values =
        batch.fields().stream()
            .map(
                field ->
                    Sql.enclosed(field.value())
                        + (field.type().matches(".*(]|STRUCT|MAP|INTERVAL).*") ? "::varchar" : ""));
    String row =
        Stream.concat(values, Stream.of(marks.deletion(), marks.record(), marks.sequence()))
            .collect(Collectors.joining(", "));
    List<String> parts = new ArrayList<>(List.of(String.valueOf(batch.count())));
    List<Effect.Fingerprint> given = batch.effects(Effect.Fingerprint.class);
    given.forEach(each -> parts.add(each.digest()));
    if (batch.count() > 0 && given.isEmpty()) {
      parts.add(sum(row, batch.rows()));
    }
    for (Effect.KeepOnly kept : batch.effects(Effect.KeepOnly.class)) {
      missing(kept).ifPresent(keys -> parts.add(sum("*columns(*)", keys)));
    }
    return Digest.of(parts);
  }

  private String sum(String row, String rows) {
    String query = "select coalesce(sum(hash(hash(%s))), 0)::varchar from %s";
    return session().list(query.formatted(row, Sql.enclosed(rows)), each -> each.text(0)).get(0);
  }

  /**
   * Adds a batch's rows, and deletions for the keys that it says are gone. Returns how many.
   *
   * @param bytes the least that the rows are known to take
   */
  long insert(int delivery, Batch batch, List<Integer> slots, long bytes) {
    try {
      insert(delivery, batch, batch.fields(), slots, bytes);
    } catch (SqlException failure) {
      List<Field> fields = batch.fields().stream().map(each -> lenient(each, batch)).toList();
      if (fields.equals(batch.fields())) {
        throw failure;
      }
      insert(delivery, batch, fields, slots, bytes);
    }
    long rows = batch.count();
    for (Effect.KeepOnly kept : batch.effects(Effect.KeepOnly.class)) {
      rows += missing(kept).map(keys -> insertDeletions(delivery, keys)).orElse(0L);
      rows += passing(kept, delivery).map(keys -> insertDeletions(delivery, keys)).orElse(0L);
    }
    return rows;
  }

  private void insert(
      int delivery, Batch batch, List<Field> fields, List<Integer> slots, long bytes) {
    Marks marks = batch.marks();
    String reason =
        bay.load().mode() == Mode.UPSERT
            ? marks.reason()
            : "coalesce(%s, case when %s then %s end)"
                .formatted(marks.reason(), marks.deletion(), Sql.literal(NO_KEY));
    List<String> values =
        new ArrayList<>(
            List.of(
                delivery + " as " + DELIVERY,
                marks.line() + " as " + LINE,
                marks.sequence() + " as " + SEQUENCE,
                "(" + marks.deletion() + ") is true as " + DELETION,
                reason + " as " + REASON,
                marks.place() + " as " + RawTable.PLACE,
                marks.record() + " as " + RECORD));
    for (int index = 0; index < fields.size(); index++) {
      values.add(fields.get(index).into(bay.raw(), slots.get(index)));
    }
    bay.raw()
        .insertInAnyOrder(
            "select " + String.join(", ", values) + " from " + Sql.enclosed(batch.rows()),
            Math.max(bytes, batch.count() * fields.size() * Long.BYTES));
  }

  /** A field of which some value refuses its cast comes in as text, to be judged row by row. */
  private Field lenient(Field field, Batch batch) {
    String misfits =
        "select count(%1$s) - count(try_cast(%1$s as %2$s)) from %3$s"
            .formatted(field.value(), field.type(), Sql.enclosed(batch.rows()));
    return field.form() == Field.Form.TYPED && session().number(misfits) > 0
        ? Field.checked(field.name(), field.value(), field.type())
        : field;
  }

  /** The stored keys that the source no longer has, each part named as its slot. */
  private Optional<String> missing(Effect.KeepOnly kept) {
    return missingKeys.computeIfAbsent(kept, this::findMissing);
  }

  private Optional<String> findMissing(Effect.KeepOnly kept) {
    List<String> heldKey = new ArrayList<>();
    List<String> presentKey = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    List<String> same = new ArrayList<>();
    List<String> present = new ArrayList<>();
    for (int index = 0; index < kept.key().size(); index++) {
      String name = bay.load().key().get(index).name();
      Column stored = bay.columns().stored(name).orElse(null);
      if (stored == null) {
        return Optional.empty();
      }
      String column = "held." + Sql.identifier(stored.name());
      parts.add(column + " as " + RawTable.slot(bay.columns().slotOf(name)));
      present.add(
          "try_cast(%s as %s) as part%d"
              .formatted(
                  bay.masks().masked(session().loadDialect(), stored.name(), kept.key().get(index)),
                  stored.type(),
                  index));
      same.add(column + " is not distinct from present.part" + index);
      heldKey.add(Sql.identifier(stored.name()));
      presentKey.add("part" + index);
    }
    String held =
        "from "
            + KeyedTable.current(
                bay.context().stage(), bay.table(), bay.context().session().dialect());
    String given =
        "from "
            + session()
                .setAside(
                    "select %s from %s"
                        .formatted(String.join(", ", present), Sql.enclosed(kept.rows())),
                    RowOrder.IRRELEVANT);
    return Optional.of(
        Slices.forRows(session(), session().number("select count(*) " + held))
            .collect(
                slice ->
                    "select distinct %s from (%s) as held anti join (%s) as present on %s"
                        .formatted(
                            String.join(", ", parts),
                            slice.of(held, String.join(", ", heldKey)),
                            slice.of(given, String.join(", ", presentKey)),
                            String.join(" and ", same))));
  }

  /** As {@link #missing}, for the keys that earlier batches of this run brought. */
  private Optional<String> passing(Effect.KeepOnly kept, int delivery) {
    if (delivery == 0) {
      return Optional.empty();
    }
    List<String> slots = new ArrayList<>();
    List<String> same = new ArrayList<>();
    List<String> present = new ArrayList<>();
    for (Setting part : bay.load().key()) {
      String name = bay.columns().resolve(part.name(), part);
      int slot = bay.columns().slotOf(name);
      if (bay.raw().type(slot).isEmpty()) {
        return Optional.empty();
      }
      String type = bay.columns().stored(name).map(Column::type).orElse(RawTable.TEXT);
      present.add(
          "try_cast(%s as %s) as part%d".formatted(kept.key().get(slots.size()), type, slot));
      same.add(
          "try_cast(%s as %s) is not distinct from part%d"
              .formatted(RawTable.slot(slot), type, slot));
      slots.add(RawTable.slot(slot));
    }
    return Optional.of(
        """
        select distinct %s from %s anti join (select %s from %s) on %s
        where %s < %d and %s is null and not %s"""
            .formatted(
                String.join(", ", slots),
                RawTable.NAME,
                String.join(", ", present),
                Sql.enclosed(kept.rows()),
                String.join(" and ", same),
                DELIVERY,
                delivery,
                REASON,
                DELETION));
  }

  private long insertDeletions(int delivery, String keys) {
    session().execute("create or replace temp table __weir_gone as " + keys);
    String gone = "from temp.main.__weir_gone";
    long count = session().number("select count(*) " + gone);
    if (count > 0) {
      for (Column part : session().describe(gone)) {
        bay.raw().accommodate(part);
      }
      bay.raw()
          .insert(
              "select %d as %s, true as %s, * %s".formatted(delivery, DELIVERY, DELETION, gone));
    }
    return count;
  }

  /** Gives a line and a record to each unreadable row that its source gave none. */
  void describe(Settlement settlement) {
    String deliveries = RawTable.among(settlement.unreadableCounts().keySet());
    String table = bay.raw().updatable(deliveries);
    session()
        .execute(
            """
            update %1$s set %2$s = coalesce(%2$s, rowid - first_row + 1)
            from (select %3$s as number, min(rowid) as first_row from %1$s where %4$s group by 1)
            where %3$s = number"""
                .formatted(table, LINE, DELIVERY, deliveries));
    List<String> names = bay.columns().names();
    List<String> entries = new ArrayList<>();
    for (int slot = 0; slot < names.size(); slot++) {
      if (bay.raw().type(slot).isPresent()) {
        entries.add(Sql.literal(names.get(slot)) + ", " + RawTable.slot(slot) + "::varchar");
      }
    }
    session()
        .execute(
            "update %s set %s = json_object(%s) where %2$s is null and %s"
                .formatted(table, RECORD, String.join(", ", entries), deliveries));
  }

  private Session session() {
    return bay.context().session();
  }
}
