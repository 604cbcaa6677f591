package dev.weir.load.typing;

import dev.weir.engine.LoadDialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Puts columns of text under each other, so that a query is the same however many there are. */
final class Stacking {
  private Stacking() {}

  /**
   * A query of some kept columns, and of the {@code name} and {@code text} of each value that is
   * not null.
   *
   * @param values for each name, an expression of text
   */
  static String of(LoadDialect sql, List<String> kept, Map<String, String> values, String rows) {
    List<String> items = new ArrayList<>(kept);
    values.forEach((name, text) -> items.add(text + " as " + sql.identifier(name)));
    return "select * from (select %s from (%s)) unpivot (text for name in (%s))"
        .formatted(String.join(", ", items), rows, sql.identifiers(values.keySet()));
  }
}
