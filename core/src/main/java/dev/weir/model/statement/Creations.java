package dev.weir.model.statement;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.TableRules;
import dev.weir.engine.TypedRows;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Rewrite;
import dev.weir.engine.sql.Tokens;
import dev.weir.write.Writer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs CREATE TABLE and CREATE VIEW.
 *
 * @param kind the index of the word TABLE or VIEW
 */
record Creations(Desk desk, Statement statement, int kind) {
  /** Empty if the relation does not belong in the lake. */
  Optional<TypedRows> run() {
    Optional<DottedName> written = statement.name(statement.skip(kind + 1, "if", "not", "exists"));
    return written
        .flatMap(name -> desk.session().names().place(name.parts()))
        .map(name -> desk.journal().change(List.of(name), () -> create(name, written.get())));
  }

  private TypedRows create(RelationName name, DottedName written) {
    if (desk.stage().find(name).isPresent() && !statement.has(1, "or", "replace")) {
      if (statement.has(kind + 1, "if", "not", "exists")) {
        return TypedRows.NONE;
      }
      throw Desk.refusal("A table or view with name \"%s\" already exists.", name);
    }
    if (statement.has(kind, "view")) {
      createView(name, written.next());
      return TypedRows.NONE;
    }
    int size = statement.size();
    if (statement.has(written.next(), "as") && written.next() + 1 < size && !endsInDataClause()) {
      return statement
          .part(written.next() + 1, size)
          .run(query -> TypedRows.count(Rebuilds.afresh(desk, name, query, TableRules.NONE)));
    }
    if (desk.isOnCluster()) {
      return onCluster(name, written.next());
    }
    try (WorkTable work = new WorkTable(desk, name)) {
      TypedRows result =
          storable(statement.with(written, work.name()), written.next()).run(desk.scripting()::run);
      Rebuilds.afresh(desk, name, "from " + work.name(), work.rules());
      return result;
    }
  }

  /** Spark's forms with a list of plain columns, or with the only format that the lake has. */
  private TypedRows onCluster(RelationName name, int afterName) {
    int afterList =
        statement.has(afterName, "(")
            ? Tokens.closing(statement.tokens(), afterName) + 1
            : afterName;
    int rest = statement.skip(afterList, "using", "iceberg");
    if (afterList == afterName && statement.has(rest, "as") && rest + 1 < statement.size()) {
      return statement
          .part(rest + 1, statement.size())
          .run(query -> TypedRows.count(Rebuilds.afresh(desk, name, query, TableRules.NONE)));
    }
    if (afterList < afterName + 3
        || rest != statement.size()
        || Stream.of("null", "default", "comment").anyMatch(statement::mentions)) {
      throw ClusterStatement.refusal("CREATE TABLE with more than a query, or names and types,");
    }
    String none = "select shape.* from (select cast(null as struct<%s>) as shape) limit 0";
    statement
        .part(afterName + 1, afterList - 1)
        .run(columns -> Rebuilds.afresh(desk, name, none.formatted(columns), TableRules.NONE));
    return TypedRows.NONE;
  }

  private boolean endsInDataClause() {
    int size = statement.size();
    return statement.has(size - 2, "with", "data") || statement.has(size - 3, "with", "no", "data");
  }

  private void createView(RelationName name, int afterName) {
    int as =
        statement.has(afterName, "(")
            ? Tokens.closing(statement.tokens(), afterName) + 1
            : afterName;
    if (!statement.has(as, "as")
        || as + 1 == statement.size()
        || statement.has(kind - 1, "recursive")) {
      throw Desk.unsupported(
          "This form of CREATE VIEW", "Write CREATE VIEW name [(columns)] AS query.");
    }
    String columns = as == afterName ? "" : statement.part(afterName, as).text();
    statement
        .part(as + 1, statement.size())
        .run(
            query -> {
              String named = "select * from " + Sql.enclosed(query) + " as named" + columns;
              Writer.defineView(
                  desk.session(), desk.stage(), name, columns.isEmpty() ? query : named);
              return name;
            });
  }

  /** Takes foreign keys out of a list of columns, and refuses what a lake table cannot keep. */
  private Rewrite storable(Rewrite rewrite, int opening) {
    int end = statement.has(opening, "(") ? Tokens.closing(statement.tokens(), opening) : opening;
    int element = opening;
    for (int index = opening + 1; index < end; index++) {
      if (statement.has(index, "(")) {
        index = Tokens.closing(statement.tokens(), index);
      } else if (statement.has(index, ",")) {
        element = index;
      } else if (statement.has(index, "as", "(")) {
        throw Desk.unsupported("A generated column", "Compute it in a view of the table.");
      } else if (statement.has(index, "collate")) {
        throw Desk.collationRefused();
      } else if (statement.has(index, "references") && statement.name(index + 1).isPresent()) {
        desk.scope().reportMeaningless("A foreign key");
        boolean ownElement = statement.find(element + 1, "foreign") < index;
        int first = statement.has(index - 2, "constraint") ? index - 2 : index;
        statement.replace(rewrite, ownElement ? element : first, endOfReference(index), "");
      }
    }
    return rewrite;
  }

  private int endOfReference(int references) {
    int index = statement.name(references + 1).orElseThrow().next();
    if (statement.has(index, "(")) {
      index = Tokens.closing(statement.tokens(), index) + 1;
    }
    while (statement.has(index, "on")) {
      index += statement.has(index + 2, "no") || statement.has(index + 2, "set") ? 4 : 3;
    }
    return Math.min(index, statement.size());
  }
}
