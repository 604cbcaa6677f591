package dev.weir.model.statement;

import dev.weir.engine.sql.DottedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A table whose rows a statement changes.
 *
 * @param verb the index of the word that begins the change
 */
record RowTarget(int verb, DottedName name) {
  /** The statement's own target, and those of the parts of its WITH. */
  static List<RowTarget> in(Statement statement) {
    List<RowTarget> targets = new ArrayList<>();
    for (int index = 0; index < statement.size(); index++) {
      int verb = index;

      boolean followsWith = statement.has(index - 1, ")") && statement.has(0, "with");
      if (index == 0 || opensPart(statement, index) || followsWith) {
        name(statement, index).ifPresent(name -> targets.add(new RowTarget(verb, name)));
      }
    }
    return targets;
  }

  /** Whether a part of a WITH may begin at an index. */
  static boolean opensPart(Statement statement, int index) {
    return statement.has(index - 2, "as", "(") || statement.has(index - 2, "materialized", "(");
  }

  private static Optional<DottedName> name(Statement statement, int verb) {
    int next = verb + 1;
    return switch (statement.word(verb)) {
      case "insert" -> after(statement, statement.has(next, "or") ? next + 2 : next, "into");
      case "merge" -> after(statement, next, "into");
      case "delete" -> after(statement, next, "from");
      case "update" ->
          statement
              .name(next)
              .filter(name -> statement.find(name.next(), "set") <= name.next() + 2);
      case "truncate" ->
          verb == 0 ? statement.name(statement.skip(next, "table")) : Optional.empty();
      case "copy" -> verb == 0 ? statement.name(next) : Optional.empty();
      default -> Optional.empty();
    };
  }

  private static Optional<DottedName> after(Statement statement, int index, String word) {
    return statement.has(index, word) ? statement.name(index + 1) : Optional.empty();
  }
}
