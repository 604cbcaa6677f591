package dev.weir.model.statement;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Scripting;
import dev.weir.engine.StoredRows;
import dev.weir.engine.TableRules;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import dev.weir.lake.LakeTable;
import dev.weir.write.Layout;
import dev.weir.write.Removal;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * A table of the engine's own on which a statement acts in place of a lake table. It has that
 * table's name, in a schema to itself, so that qualified columns and errors read as they would.
 */
final class WorkTable implements AutoCloseable {
  private static final String ROW = "rowid";

  private final Desk desk;
  private final RelationName target;
  private final String schema =
      Scripting.WORK_PREFIX + UUID.randomUUID().toString().replace("-", "");
  private boolean loaded;

  /** Makes the schema. A statement is to make the table. */
  WorkTable(Desk desk, RelationName target) {
    this.desk = desk;
    this.target = target;
    execute("create schema " + schemaName());
  }

  /** The full name, for use in SQL. */
  String name() {
    return schemaName() + "." + Sql.identifier(target.name());
  }

  /** Makes the table anew, with the lake table's columns, defaults and constraints and no rows. */
  void copyShape() {
    LakeTable table = desk.table(target);
    TableRules rules = TableRules.of(table);
    List<Column> columns = desk.columns(table).stream().map(Column::settled).toList();
    for (Column column : columns) {
      continueSequence(table, column, rules.defaults().getOrDefault(column.name(), ""));
    }
    execute("create or replace table " + name() + " " + rules.definition(columns));
  }

  /** Fills the table with those of the lake table's rows for which a condition is true. */
  void load(String alias, String condition) {
    String stored = desk.session().storage().scan(desk.table(target)).query();
    execute(
        "create table %s as select * from (%s) as %s where %s"
            .formatted(before(), stored, alias, Sql.enclosed(condition)));
    execute("insert into %s select * exclude (%s) from %s".formatted(name(), place(), before()));
    loaded = true;
  }

  void loadAll() {
    load("stored", "true");
  }

  List<Column> columns() {
    return desk.session().describe("from " + name());
  }

  TableRules rules() {
    return desk.scripting().rulesOf(new RelationName(schema, target.name()));
  }

  /** Stages the difference between the rows that were loaded and those that the table has now. */
  void writeRows() {
    Layout layout = Layout.of(desk.table(target));
    if (!loaded) {
      apply(new Write.Append("from " + name(), layout));
      return;
    }
    // Any pairing of identical rows gives the right table. That by row id is nearly the best.
    List<Column> columns = columns();
    List<String> same = new ArrayList<>(List.of("earlier." + ROW + " = later." + ROW));
    for (Column column : columns) {
      String name = Sql.identifier(column.name());
      same.add(
          desk.session().storage().identical("earlier." + name, "later." + name, column.type()));
    }
    boolean hidesRowIds = columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(ROW));
    String kept = schemaName() + "." + Scripting.WORK_PREFIX + "kept";
    execute(
        "create table %s as select later.%s as id from %s as earlier join %s as later on %s"
            .formatted(
                kept, ROW, before(), name(), hidesRowIds ? "false" : String.join(" and ", same)));
    String changed =
        hidesRowIds
            ? ""
            : " as side anti join %s as kept on side.%s = kept.id".formatted(kept, ROW);
    String gone = "(%1$s) in (select %1$s from %2$s%3$s)".formatted(place(), before(), changed);
    apply(new Write.ReplaceWhere("from " + name() + changed, layout, new Removal.Matching(gone)));
  }

  @Override
  public void close() {
    execute("drop schema " + schemaName() + " cascade");
  }

  /** A sequence ends with its run, so one that numbers a column goes on from that column's top. */
  private void continueSequence(LakeTable table, Column column, String value) {
    List<Token> tokens = Tokens.of(value);
    for (int index = 0; index + 2 < tokens.size(); index++) {
      Optional<String> sequence = tokens.get(index + 2).string();
      if (tokens.get(index).is("nextval") && sequence.isPresent()) {
        String highest =
            "select max(try_cast(%s as bigint)) from (%s)"
                .formatted(
                    Sql.identifier(column.name()), desk.session().storage().scan(table).query());
        desk.scripting().advanceSequence(sequence.get(), highest);
      }
    }
  }

  private void apply(Write write) {
    Writer.apply(desk.session(), desk.stage(), target, write);
  }

  private static String place() {
    return StoredRows.FILE + ", " + StoredRows.POSITION;
  }

  private String before() {
    return schemaName() + "." + Scripting.WORK_PREFIX + "before";
  }

  private String schemaName() {
    return Sql.identifier(desk.scripting().database()) + "." + schema;
  }

  private void execute(String sql) {
    desk.session().execute(sql);
  }
}
