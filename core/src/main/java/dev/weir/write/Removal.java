package dev.weir.write;

import java.util.List;

/** Which stored rows a {@link Write.ReplaceWhere} removes. */
public sealed interface Removal {
  /** The rows for which every condition over the table's columns is true. */
  record Matching(List<String> conditions) implements Removal {
    public Matching {
      conditions = List.copyOf(conditions);
    }

    public Matching(String condition) {
      this(List.of(condition));
    }
  }

  /** The rows that match one of a query's, which has some or all of the table's columns. */
  record KeysIn(Match match, String query) implements Removal {}
}
