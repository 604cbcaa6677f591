package dev.weir.load.typing;

import dev.weir.engine.LoadDialect;
import dev.weir.load.rows.RawTable;
import org.jspecify.annotations.Nullable;

/**
 * A column of the load, and the slot of the raw table that its values are in.
 *
 * @param held the type that the slot has
 * @param target null if the values are to decide the type
 */
public record RawColumn(String name, int slot, String held, @Nullable Target target) {
  RawColumn withTarget(Target other) {
    return new RawColumn(name, slot, held, other);
  }

  String value() {
    return RawTable.slot(slot);
  }

  String text(LoadDialect sql) {
    return sql.printed(value(), held);
  }

  /** Where a query keeps the text in standard notation. */
  String standard() {
    return "__weir_standard" + slot;
  }

  /** Where a query keeps the value, or null if the text does not fit. */
  String checked() {
    return "__weir_checked" + slot;
  }
}
