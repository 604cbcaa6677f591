package dev.weir.model.statement;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.SqlException;
import dev.weir.engine.TableRules;
import dev.weir.engine.TypedRows;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Rewrite;
import dev.weir.lake.LakeTable;
import dev.weir.write.Layout;
import dev.weir.write.Removal;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Runs INSERT, UPDATE, DELETE, MERGE, TRUNCATE and COPY FROM on lake tables. The engine runs the
 * statement on a copy of the rows that it may touch, and the difference is staged.
 */
record RowChanges(Desk desk, Statement statement) {
  /** Empty if no target is a table of the lake. */
  Optional<TypedRows> run(List<RowTarget> targets) {
    Map<RelationName, List<RowTarget>> tables = new TreeMap<>();
    for (RowTarget target : targets) {
      desk.find(target.name())
          .filter(LakeTable.class::isInstance)
          .ifPresent(
              table -> tables.computeIfAbsent(table.name(), key -> new ArrayList<>()).add(target));
    }
    if (tables.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        desk.journal()
            .change(
                tables.keySet(),
                () -> emptied(tables).orElseGet(() -> onCopies(tables, targets.size()))));
  }

  /** Emptying a table needs none of its rows. */
  private Optional<TypedRows> emptied(Map<RelationName, List<RowTarget>> tables) {
    Map.Entry<RelationName, List<RowTarget>> first = tables.entrySet().iterator().next();
    if (!(statement.has(0, "truncate") || statement.has(0, "delete"))
        || first.getValue().get(0).name().next() < statement.size()) {
      return Optional.empty();
    }
    LakeTable table = desk.table(first.getKey());
    String none =
        desk.session().storage().scan(table).columnsOnly(desk.session().dialect()) + " limit 0";
    Write write = new Write.ReplaceWhere(none, Layout.of(table), new Removal.Matching("true"));
    return Optional.of(
        TypedRows.count(Writer.apply(desk.session(), desk.stage(), table.name(), write).removed()));
  }

  private TypedRows onCopies(Map<RelationName, List<RowTarget>> tables, int targetCount) {
    List<WorkTable> copies = new ArrayList<>();
    try {
      Rewrite rewrite = statement.whole();
      tables.forEach(
          (name, targets) -> {
            WorkTable copy = new WorkTable(desk, name);
            copies.add(copy);
            copy.copyShape();
            RowTarget only = targets.get(0);
            boolean independent = targetCount == 1 && !TableRules.of(desk.table(name)).hasKey();
            if (!independent || !(onlyAdds(only) || loadMatching(copy, only, rewrite))) {
              copy.loadAll();
              redirectMentions(name, copy, rewrite);
            }
            for (RowTarget target : targets) {
              statement.replace(rewrite, target.name().first(), target.name().next(), copy.name());
            }
          });
      TypedRows result = rewrite.run(desk.scripting()::run);
      copies.forEach(WorkTable::writeRows);
      return result;
    } finally {
      copies.forEach(WorkTable::close);
    }
  }

  private boolean onlyAdds(RowTarget target) {
    return statement.has(target.verb(), "insert") || statement.has(target.verb(), "copy");
  }

  /**
   * Where a plain WHERE alone says which rows change, loads just those and takes the WHERE out, so
   * that it is still evaluated once.
   */
  private boolean loadMatching(WorkTable copy, RowTarget target, Rewrite rewrite) {
    int next = target.name().next();
    int where = statement.find(next, "where");
    int end = statement.find(next, "returning");
    if (!(statement.has(0, "update") || statement.has(0, "delete"))
        || where + 1 >= end
        || Math.min(statement.find(next, "from"), statement.find(next, "using")) < where
        || statement.mentions("rowid")
        || statement.mentions("columns")
        || qualifiesColumns(target.name())) {
      return false;
    }
    int aliasEnd = Math.min(statement.find(next, "set"), where);
    String alias =
        aliasEnd > next ? statement.tokens().get(aliasEnd - 1).text() : target.name().last();
    if (usesWholeRow(alias, where, end)) {
      return false;
    }
    try {
      copy.load(Sql.identifier(alias), statement.part(where + 1, end).text());
    } catch (SqlException notAlone) {
      // On all of the rows, the statement either works or fails in the engine's own words.
      return false;
    }
    statement.replace(rewrite, where, end, "");
    return true;
  }

  /** While rows are loaded they have two more columns, which the row as a value would show. */
  private boolean usesWholeRow(String alias, int from, int to) {
    return IntStream.range(from, to)
        .anyMatch(
            index ->
                statement.tokens().get(index).text().equalsIgnoreCase(alias)
                    && !Set.of(".", "from", "join").contains(statement.word(index - 1))
                    && !statement.has(index + 1, "."));
  }

  private boolean qualifiesColumns(DottedName table) {
    return names().stream()
        .anyMatch(
            name ->
                name.parts().size() > 2 && name.qualifier().last().equalsIgnoreCase(table.last()));
  }

  /** With every row in the copy, it stands for the table wherever the statement names that. */
  private void redirectMentions(RelationName table, WorkTable copy, Rewrite rewrite) {
    boolean readsCopy =
        statement.mentions("rowid")
            || qualifiesColumns(new DottedName(List.of(table.name()), 0, 1));
    for (DottedName name : readsCopy ? names() : List.<DottedName>of()) {
      boolean source = Set.of("from", "join").contains(statement.word(name.first() - 1));
      if (source || name.parts().size() > 2) {
        DottedName mention = source ? name : name.qualifier();
        if (mention.last().equalsIgnoreCase(table.name())
            && !(mention.parts().size() == 1 && statement.mentions("with"))
            && desk.find(mention).filter(found -> found.name().equals(table)).isPresent()) {
          statement.replace(rewrite, mention.first(), mention.next(), copy.name());
        }
      }
    }
  }

  private List<DottedName> names() {
    List<DottedName> names = new ArrayList<>();
    int index = 0;
    while (index < statement.size()) {
      Optional<DottedName> name = statement.name(index);
      name.ifPresent(names::add);
      index = name.isPresent() ? name.get().next() : index + 1;
    }
    return names;
  }
}
