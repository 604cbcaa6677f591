package dev.weir.model.statement;

import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.TableRules;
import dev.weir.engine.TypedRows;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Rewrite;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import dev.weir.write.Annotations;
import dev.weir.write.SchemaChange;
import dev.weir.write.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs ALTER TABLE and ALTER VIEW. */
record Alterations(Desk desk, Statement statement) {
  /** Empty if the relation is not in the lake. */
  Optional<TypedRows> run() {
    Optional<DottedName> written = statement.name(statement.skip(2, "if", "exists"));
    return written.flatMap(desk::find).map(relation -> alter(relation, written.get()));
  }

  private TypedRows alter(Relation relation, DottedName written) {
    RelationName name = relation.name();
    int action = written.next();
    if (statement.has(action, "owner", "to")) {
      desk.scope().reportMeaningless("OWNER TO");
      return TypedRows.NONE;
    }
    Optional<DottedName> newName = statement.name(action + 2);
    if (statement.has(action, "rename", "to")
        && action + 3 == statement.size()
        && newName.isPresent()) {
      RelationName next = new RelationName(name.schema(), newName.get().last());
      return desk.change(List.of(name, next), () -> desk.stage().rename(name, next));
    }
    if (relation instanceof LakeView || statement.has(1, "view")) {
      throw Desk.refusal(
          "ALTER can only rename %s. Use CREATE OR REPLACE for other changes.", name);
    }
    if (desk.isOnCluster()) {
      throw ClusterStatement.refusal("An ALTER other than RENAME TO");
    }
    if (statement.mentions("references")) {
      if (statement.find(action, "foreign") == statement.size()) {
        throw Desk.unsupported("A new column with a foreign key", "Leave REFERENCES out.");
      }
      desk.scope().reportMeaningless("A foreign key");
      return TypedRows.NONE;
    }
    if (statement.find(action, "collate") < statement.find(action, "using")) {
      throw Desk.collationRefused();
    }
    return desk.change(List.of(name), () -> reshape(name, written));
  }

  /** The statement runs on an empty copy first, and what it does there shows if rows are needed. */
  private void reshape(RelationName name, DottedName written) {
    try (WorkTable work = new WorkTable(desk, name)) {
      Rewrite onCopy = statement.with(written, work.name());
      work.copyShape();
      List<Column> before = work.columns();
      TableRules oldRules = work.rules();
      onCopy.run(desk.scripting()::run);
      List<Column> after = work.columns();
      TableRules rules = work.rules();
      List<Column> lost = before.stream().filter(column -> !after.contains(column)).toList();
      List<Column> gained = after.stream().filter(column -> !before.contains(column)).toList();
      boolean renames =
          lost.size() == 1
              && gained.size() == 1
              && !lost.get(0).name().equals(gained.get(0).name());
      boolean changesValues =
          statement.mentions("using")
              || (!renames && !gained.isEmpty() && !lost.isEmpty())
              || (!renames
                  && gained.stream()
                      .anyMatch(column -> rules.defaults().containsKey(column.name())));
      if (changesValues || (!renames && !oldRules.constraints().containsAll(rules.constraints()))) {
        work.copyShape();
        work.loadAll();
        onCopy.run(desk.scripting()::run);
      }
      if (changesValues) {
        Map<String, String> comments = Annotations.columnComments(desk.table(name));
        Rebuilds.afresh(desk, name, "from " + work.name(), rules);
        comments.keySet().retainAll(after.stream().map(Column::name).toList());
        Annotations.commentOnColumns(desk.stage(), name, comments);
      } else {
        Writer.alter(desk.session(), desk.stage(), name, changes(lost, gained));
        Rebuilds.keep(desk, name, rules);
      }
    }
  }

  private static List<SchemaChange> changes(List<Column> lost, List<Column> gained) {
    if (!lost.isEmpty() && !gained.isEmpty()) {
      return List.of(new SchemaChange.Rename(lost.get(0).name(), gained.get(0).name()));
    }
    List<SchemaChange> changes = new ArrayList<>();
    lost.forEach(column -> changes.add(new SchemaChange.Drop(column.name())));
    gained.forEach(column -> changes.add(new SchemaChange.Add(column.name(), column.type())));
    return changes;
  }
}
