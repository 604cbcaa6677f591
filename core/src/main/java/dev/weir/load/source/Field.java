package dev.weir.load.source;

import dev.weir.load.rows.RawTable;

/**
 * A column of a batch.
 *
 * @param value an expression over the batch's rows
 * @param type as the engine writes it, such as {@code DECIMAL(12,2)}
 */
public record Field(String name, String value, String type, Form form) {
  /** How a value gets its type. One that does not fit makes its row unreadable. */
  public enum Form {
    TYPED,
    CHECKED,
    INFERRED
  }

  /** A value that has the type, or that the engine's cast either keeps exactly or refuses. */
  public static Field typed(String name, String value, String type) {
    return new Field(name, value, type, Form.TYPED);
  }

  /** Text that the engine's cast might round, so the load checks that nothing is lost. */
  public static Field checked(String name, String text, String type) {
    return new Field(name, text, type, Form.CHECKED);
  }

  /** Text whose type is found from its values, as in a CSV file. */
  public static Field inferred(String name, String text) {
    return new Field(name, text, "VARCHAR", Form.INFERRED);
  }

  /** Prepares a slot of the raw table, and gives the item of a select list that fills it. */
  public String into(RawTable raw, int slot) {
    if (form != Form.INFERRED) {
      raw.expect(slot, type);
    }
    if (form != Form.TYPED) {
      raw.expectText(slot);
    }
    return raw.sql().common().cast(value, form == Form.TYPED ? type : RawTable.TEXT)
        + " as "
        + RawTable.slot(slot);
  }
}
