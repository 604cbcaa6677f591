package dev.weir.model.statement;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.TypedRows;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Rewrite;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Runs DROP TABLE, DROP VIEW and DROP SCHEMA. */
record Drops(Desk desk, Statement statement) {
  /** Empty if the relation is not in the lake. */
  Optional<TypedRows> relation() {
    Optional<DottedName> written = name();
    return written.flatMap(desk::find).map(relation -> drop(relation, written.get()));
  }

  /** Drops the schema's relations from the lake, and then all else that the engine has in it. */
  TypedRows schema() {
    Optional<DottedName> written = name();
    Optional<String> namespace = written.flatMap(name -> desk.scripting().namespace(name.parts()));
    List<RelationName> members =
        desk.stage().names().stream()
            .filter(name -> name.schema().equalsIgnoreCase(namespace.orElse("")))
            .toList();
    if (!members.isEmpty() && !statement.has(statement.size() - 1, "cascade")) {
      throw Desk.refusal(
          "Cannot drop the schema %s, which holds %s. Use DROP SCHEMA ... CASCADE.",
          members.get(0).schema(), members.get(0).name());
    }
    return desk.change(
        members,
        () -> {
          members.forEach(desk.stage()::drop);
          Rewrite rest = statement.whole();
          if (namespace.isPresent()) {
            requireEnd(written.get());
            // The engine knows a schema of the lake only once a statement has read from it.
            String schema =
                Sql.identifier(desk.scripting().database()) + "." + Sql.identifier(namespace.get());
            statement.replace(rest, 2, written.get().next(), "if exists " + schema);
          }
          if (!namespace.orElse("").equalsIgnoreCase("main")) {
            desk.define(rest);
          }
        });
  }

  private TypedRows drop(Relation relation, DottedName written) {
    requireEnd(written);
    String kind = relation instanceof LakeView ? "view" : "table";
    if (!statement.has(1, kind)) {
      throw Desk.refusal(
          "%s is a %s. Use DROP %s.", relation.name(), kind, kind.toUpperCase(Locale.ROOT));
    }
    return desk.change(List.of(relation.name()), () -> desk.stage().drop(relation.name()));
  }

  private void requireEnd(DottedName name) {
    if (statement.skip(statement.skip(name.next(), "cascade"), "restrict") < statement.size()) {
      throw Desk.refusal("DROP takes one name, and after it only CASCADE or RESTRICT.");
    }
  }

  private Optional<DottedName> name() {
    return statement.name(statement.skip(2, "if", "exists"));
  }
}
