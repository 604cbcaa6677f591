package dev.weir.model.statement;

import static dev.weir.engine.StoredRows.FILE;
import static dev.weir.engine.StoredRows.POSITION;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.SqlDialect;
import dev.weir.engine.TableRules;
import dev.weir.engine.TypedRows;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import dev.weir.lake.LakeTable;
import dev.weir.write.ColumnNames;
import dev.weir.write.Layout;
import dev.weir.write.Removal;
import dev.weir.write.TemporaryTable;
import dev.weir.write.Write;
import dev.weir.write.WriteResult;
import dev.weir.write.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Turns an INSERT, UPDATE, DELETE or TRUNCATE of a step on Spark into a write. */
record ClusterRowChange(Desk desk, Statement statement) {
  private static final Set<String> BEFORE_NAME = Set.of("into", "overwrite", "from", "table");
  private static final Set<String> BEGINS_QUERY = Set.of("select", "with", "values", "from", "(");

  TypedRows run() {
    int first = 1;
    while (BEFORE_NAME.contains(statement.word(first))) {
      first++;
    }
    DottedName written = statement.name(first).orElseThrow(this::unknownForm);
    RelationName name =
        desk.find(written)
            .filter(LakeTable.class::isInstance)
            .orElseThrow(
                () -> Desk.refusal("The lake has no table %s.", String.join(".", written.parts())))
            .name();
    return desk.journal().change(List.of(name), () -> change(desk.table(name), written));
  }

  private TypedRows change(LakeTable table, DottedName written) {
    boolean removes = statement.has(0, "delete") || statement.has(0, "truncate");
    if (!removes && !TableRules.of(table).equals(TableRules.NONE)) {
      throw ClusterStatement.refusal("Writing to a table with defaults or constraints");
    }
    return TypedRows.count(
        statement.has(0, "insert") ? insert(table, written.next()) : revise(table, written));
  }

  private long insert(LakeTable table, int next) {
    List<String> names = new ArrayList<>(ColumnNames.of(desk.columns(table)));
    int start = next;
    if (statement.has(next, "(") && !BEGINS_QUERY.contains(statement.word(next + 1))) {
      start = Tokens.closing(statement.tokens(), next) + 1;
      names.clear();
      for (List<Token> name :
          Tokens.between(statement.tokens().subList(next + 1, start - 1), ",")) {
        names.add(name.stream().map(Token::text).reduce("", String::concat));
      }
    }
    boolean byName = statement.has(start, "by", "name");
    start = statement.skip(start, "by", "name");
    if (!BEGINS_QUERY.contains(statement.word(start))) {
      throw unknownForm();
    }
    String renaming = byName ? "" : " as given(" + dialect().identifiers(names) + ")";
    return statement
        .part(start, statement.size())
        .run(query -> add(table, "select * from " + Sql.enclosed(query) + renaming));
  }

  private long add(LakeTable table, String rows) {
    if (!statement.has(1, "overwrite")) {
      return write(table, new Write.Append(rows, Layout.of(table))).inserted();
    }
    try (TemporaryTable held = TemporaryTable.of(desk.session(), "overwriting", rows)) {
      Removal all = new Removal.Matching("true");
      return write(table, new Write.ReplaceWhere(held.rows(), Layout.of(table), all)).inserted();
    }
  }

  /** The rows that the WHERE picks are found once, with the values that an UPDATE gives them. */
  private long revise(LakeTable table, DottedName written) {
    int where = statement.find(written.next(), "where");
    int set = Math.min(statement.find(written.next(), "set"), where);
    int alias = statement.skip(written.next(), "as");
    boolean updates = statement.has(0, "update");
    if (set > alias + 1 || updates != (set < where) || where + 1 == statement.size()) {
      throw unknownForm();
    }
    String picked =
        "select %s, %s%s from (%s) as %s where %s"
            .formatted(
                FILE,
                POSITION,
                updates ? ", " + assigned(table, statement.tokens().subList(set + 1, where)) : "",
                desk.session().storage().scan(table).query(),
                dialect()
                    .identifier(
                        alias < set ? statement.tokens().get(alias).text() : written.last()),
                where < statement.size()
                    ? Sql.enclosed(statement.part(where + 1, statement.size()).text())
                    : "true");
    try (TemporaryTable held = TemporaryTable.of(desk.session(), "picked", picked)) {
      String rows =
          updates
              ? "select %s from %s"
                  .formatted(dialect().allBut(List.of(FILE, POSITION)), held.name())
              : dialect().withoutRows(desk.columns(table));
      String gone =
          "(%1$s, %2$s) in (select %1$s, %2$s from %3$s)".formatted(FILE, POSITION, held.name());
      return write(
              table, new Write.ReplaceWhere(rows, Layout.of(table), new Removal.Matching(gone)))
          .removed();
    }
  }

  /** The select list of a table's columns, after some assignments. */
  private String assigned(LakeTable table, List<Token> assignments) {
    List<Column> columns = desk.columns(table);
    Map<Column, String> values = new HashMap<>();
    for (List<Token> tokens : Tokens.between(assignments, ",")) {
      if (tokens.size() < 3 || !tokens.get(1).is("=")) {
        throw unknownForm();
      }
      values.put(
          ColumnNames.require(tokens.get(0).text(), columns, "Table " + table.name()),
          Sql.enclosed(new Statement(statement.script(), tokens).part(2, tokens.size()).text()));
    }
    List<String> items = new ArrayList<>();
    for (Column column : columns) {
      String name = dialect().identifier(column.name());
      items.add(values.getOrDefault(column, name) + " as " + name);
    }
    return String.join(", ", items);
  }

  private WriteResult write(LakeTable table, Write write) {
    return Writer.apply(desk.session(), desk.stage(), table.name(), write);
  }

  private RuntimeException unknownForm() {
    return ClusterStatement.refusal("This form of " + statement.word(0).toUpperCase(Locale.ROOT));
  }

  private SqlDialect dialect() {
    return desk.session().dialect();
  }
}
