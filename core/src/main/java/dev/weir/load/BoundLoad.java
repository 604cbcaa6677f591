package dev.weir.load;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.load.rows.RawTable;
import dev.weir.load.settle.Bookkeeping;
import dev.weir.load.settle.DeletionOrder;
import dev.weir.load.settle.Keying;
import dev.weir.load.typing.Condition;
import dev.weir.load.typing.Conventions;
import dev.weir.load.typing.Target;
import dev.weir.load.typing.TypedRows;
import dev.weir.load.typing.Typing;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A load's settings, checked against the data's columns and applied to its raw rows.
 *
 * @param keying null unless the load upserts
 */
record BoundLoad(TypedRows rows, @Nullable Keying keying) {
  static BoundLoad of(Bay bay, Conventions conventions) {
    LoadDefinition load = bay.load();
    LoadColumns columns = bay.columns();
    Session session = bay.context().session();
    Map<String, Target> declared = new HashMap<>();
    for (Setting type : load.columns()) {
      declared.put(columns.resolve(type.key(), type), Typing.declared(session, type));
    }
    List<String> key = load.key().stream().map(part -> column(part, columns)).distinct().toList();
    String orderBy = load.orderBy() == null ? null : column(load.orderBy(), columns);
    TypedRows rows =
        TypedRows.of(session, bay.raw(), conventions, columns.withTargets(declared), load.where());
    Setting eventTime = load.eventTime();
    if (eventTime != null) {
      rows = withEventTime(rows, column(eventTime, columns), eventTime);
    }
    Setting deletedWhen = load.deletedWhen();
    if (deletedWhen != null) {
      for (Condition part : Condition.split(session, deletedWhen)) {
        part.requireValid(session, rows.query(), rows.names());
      }
    }
    if (key.isEmpty()) {
      return new BoundLoad(rows, null);
    }
    String deletion = deletedWhen == null ? null : Sql.enclosed(deletedWhen.text());
    if (!bay.raw().hasDeletions()) {
      return new BoundLoad(rows, new Keying(key, orderBy, deletion));
    }
    String either = Bookkeeping.IS_DELETION + (deletion == null ? "" : " or " + deletion);
    Keying keying = new Keying(key, orderBy, "(" + either + ")");
    return new BoundLoad(DeletionOrder.apply(session, rows, keying, stored(bay, keying)), keying);
  }

  private static @Nullable String stored(Bay bay, Keying keying) {
    List<String> values = new ArrayList<>();
    for (String name : keying.columns()) {
      Column column = bay.columns().stored(name).orElse(null);
      if (column == null) {
        return null;
      }
      values.add(Sql.identifier(column.name()) + " as " + Sql.identifier(name));
    }
    return "select " + String.join(", ", values) + " from " + bay.table().sql();
  }

  private static String column(Setting setting, LoadColumns columns) {
    return columns.resolve(setting.name(), setting);
  }

  private static TypedRows withEventTime(TypedRows rows, String column, Setting setting) {
    String type = rows.columns().get(rows.names().indexOf(column)).type();
    if (Target.inferred(type).isDateOrTimestamp()
        || type.endsWith("INT")
        || type.endsWith("INTEGER")) {
      return rows;
    }
    if (!type.equals(RawTable.TEXT)) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG, "The event time '%s' is a %s, not a time.", column, type)
          .at(setting.location())
          .withHint("Name a date, a timestamp, or text such as 2026-03.")
          .toException();
    }
    return rows.withReason(
        "case when not regexp_matches(%1$s, '\\d{4}') then %2$s || left(%1$s, 200) || %3$s end"
            .formatted(
                Sql.identifier(column),
                Sql.literal("column '" + column + "': '"),
                Sql.literal("' is no event time, such as 2026-03-04 or 2026-03")));
  }
}
