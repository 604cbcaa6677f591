package dev.weir.load;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.load.privacy.Forgotten;
import dev.weir.load.rows.RawTable;
import dev.weir.load.settle.DeletionOrder;
import dev.weir.load.typing.Condition;
import dev.weir.load.typing.Conventions;
import dev.weir.load.typing.Defaults;
import dev.weir.load.typing.Target;
import dev.weir.load.typing.TypedRows;
import dev.weir.load.typing.Typing;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Pii;
import dev.weir.project.loads.Rule.Otherwise;
import dev.weir.project.loads.Setting;
import dev.weir.write.KeyedTable;
import dev.weir.write.Keying;
import dev.weir.write.Rules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A load's settings, checked against the data's columns and applied to its raw rows.
 *
 * @param judged the rows that the rules are asked of, which no mask has changed
 * @param keying null unless the load upserts
 * @param deletion a condition that is true for the rows that delete their key, and never null
 */
record BoundLoad(
    TypedRows rows, String judged, Rules rules, @Nullable Keying keying, String deletion) {
  static BoundLoad of(Bay bay, Conventions conventions, BiConsumer<String, Long> filled) {
    LoadDefinition load = bay.load();
    LoadColumns columns = bay.columns();
    Session session = bay.context().session();
    Map<String, Target> declared = new HashMap<>();
    for (Setting type : load.columns()) {
      declared.put(
          columns.resolve(type.key(), type), Typing.declared(bay.context().embedded(), type));
    }
    for (Pii.Entry entry : load.pii().entries()) {
      String name = column(entry.column(), columns);
      if (entry.tag().mask() != null) {
        declared.put(name, Target.TEXT);
      }
    }
    List<String> key = load.key().stream().map(part -> column(part, columns)).distinct().toList();
    String orderBy =
        load.upsert().orderBy() == null ? null : column(load.upsert().orderBy(), columns);
    TypedRows rows =
        TypedRows.of(
            session,
            bay.raw(),
            conventions,
            columns.withTargets(declared, bay.raw()),
            bay.formerNames().inOptional(load.where()));
    Forgotten forgotten =
        Forgotten.inLoad(
            session,
            bay.context().stage(),
            bay.table(),
            load.pii().tags(),
            rows,
            name -> columns.renamed(name).orElse(name));
    rows = forgotten.filter(rows);
    Setting deletedWhen = bay.formerNames().inOptional(load.deletedWhen());
    String deletion = RawTable.DELETION;
    if (deletedWhen != null) {
      for (Condition part : Condition.split(session, deletedWhen)) {
        part.requireValid(session, rows.query(), rows.names());
      }
      deletion = "(%s or %s is true)".formatted(deletion, Sql.enclosed(deletedWhen.text()));
    }
    SortedMap<String, Setting> defaults = new TreeMap<>();
    load.defaults().forEach(value -> defaults.put(columns.resolve(value.key(), value), value));
    // A deletion needs the default of a key part to find its row.
    rows = Defaults.fill(session, rows, only(defaults, key::contains), "false", filled);
    rows =
        Defaults.fill(session, rows, only(defaults, name -> !key.contains(name)), deletion, filled);
    Setting eventTime = load.eventTime();
    if (eventTime != null) {
      rows = withEventTime(rows, column(eventTime, columns), eventTime);
    }
    if (load.sample().isPresent()) {
      rows = new SampledRows(bay, rows).of(load.sample().get(), key);
    }
    Rules rules = new Rules(session, bay.table(), bay.formerNames().inRules(load.rules()));
    List<String> empty =
        rows.untyped().stream().filter(name -> !defaults.containsKey(name)).toList();
    String judged =
        "select %s, %s from (%s) where not %s"
            .formatted(
                RawTable.DELIVERY,
                rows.sql().identifiers(rows.names()),
                withNulls(rows.sql(), forgotten.showable(rows.readable()), empty, "null"),
                deletion);
    rules.requireValid(judged);
    rows = screened(rows, rules.that(Otherwise.HOLD, Otherwise.QUARANTINE), deletion, empty);
    rows = bay.masks().apply(forgotten.blank(rows));
    if (key.isEmpty()) {
      return new BoundLoad(rows, judged, rules, null, deletion);
    }
    List<String> track =
        load.upsert().track().stream().map(part -> column(part, columns)).distinct().toList();
    Keying keying = new Keying(key, orderBy, load.upsert().scd(), track);
    if (bay.raw().hasDeletions()) {
      rows = DeletionOrder.apply(session, rows, keying, stored(bay, keying));
    }
    return new BoundLoad(rows, judged, rules, keying, deletion);
  }

  private static SortedMap<String, Setting> only(
      SortedMap<String, Setting> defaults, Predicate<String> wanted) {
    SortedMap<String, Setting> some = new TreeMap<>(defaults);
    some.keySet().removeIf(wanted.negate());
    return some;
  }

  /** Gives a reason to each row that fails one of some rules. */
  private static TypedRows screened(
      TypedRows rows, Rules rules, String deletion, List<String> empty) {
    if (rules.all().isEmpty()) {
      return rows;
    }
    LoadDialect sql = rows.sql();
    String reason =
        "coalesce(%s, case when not %s and not %s then %s end)"
            .formatted(RawTable.REASON, TypedRows.FILTERED, deletion, rules.reason());
    String screened =
        "select %s from %s"
            .formatted(
                sql.replacing(Map.of(RawTable.REASON, reason)),
                rules.over(withNulls(sql, rows.query(), empty, "null")));
    return rows.withQuery(withNulls(sql, screened, empty, sql.nullOf(RawTable.TEXT)));
  }

  /** A column that has had no value is text for now, which a rule must not trip over. */
  private static String withNulls(
      LoadDialect sql, String rows, List<String> columns, String value) {
    Map<String, String> nulls = new HashMap<>();
    columns.forEach(name -> nulls.put(name, value));
    return nulls.isEmpty() ? rows : "select %s from (%s)".formatted(sql.replacing(nulls), rows);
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
    return "select "
        + String.join(", ", values)
        + " from "
        + KeyedTable.everyVersion(bay.context().stage(), bay.table()).name().sql();
  }

  private static String column(Setting setting, LoadColumns columns) {
    return columns.resolve(setting.name(), setting);
  }

  private static TypedRows withEventTime(TypedRows rows, String column, Setting setting) {
    String type = rows.typeOf(column);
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
    LoadDialect sql = rows.sql();
    return rows.withReason(
        "case when not %s then %s || left(%s, 200) || %s end"
            .formatted(
                sql.matches(sql.identifier(column), "\\d{4}"),
                sql.literal("column '" + column + "': '"),
                sql.identifier(column),
                sql.literal("' is no event time, such as 2026-03-04 or 2026-03")));
  }
}
