package dev.weir.model.statement;

import dev.weir.base.Json;
import dev.weir.base.RelationName;
import dev.weir.engine.TableRules;
import dev.weir.write.Annotations;
import dev.weir.write.Layout;
import dev.weir.write.Write;
import dev.weir.write.Writer;

/** Puts a query's rows and columns in a table's place. Its history and its partitioning stay. */
final class Rebuilds {
  private Rebuilds() {}

  /** Returns the number of rows. */
  static long afresh(Desk desk, RelationName name, String query, TableRules rules) {
    Layout layout =
        desk.stage()
            .findTable(name)
            .map(table -> Layout.of(table).within(desk.session(), query))
            .orElse(Layout.DEFAULT);
    long rows =
        Writer.apply(desk.session(), desk.stage(), name, new Write.Replace(query, layout))
            .inserted();
    keep(desk, name, rules);
    return rows;
  }

  static void keep(Desk desk, RelationName name, TableRules rules) {
    String stored = rules.equals(TableRules.NONE) ? null : Json.write(rules);
    Annotations.setProperty(desk.stage(), name, TableRules.PROPERTY, stored);
  }
}
