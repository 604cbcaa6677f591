package dev.weir.write;

import java.util.List;

/** Which stored rows a {@link Write.ReplaceWhere} removes. */
public sealed interface Removal {
  /** The rows for which a condition over the table's columns is true. */
  record Matching(String condition) implements Removal {}

  /** The rows whose key is among a query's. A null key part matches a null key part. */
  record KeysIn(List<String> key, String query) implements Removal {
    public KeysIn {
      key = List.copyOf(key);
    }
  }
}
