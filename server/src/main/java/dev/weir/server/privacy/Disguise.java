package dev.weir.server.privacy;

import dev.weir.base.PiiKey;
import dev.weir.base.RelationName;
import dev.weir.engine.duckdb.Sandbox;
import dev.weir.engine.lineage.ColumnName;
import java.util.List;
import java.util.SortedSet;

/**
 * The columns that one caller's SQL may not see in one state of the lake.
 *
 * @param key that of the pseudonyms
 */
public record Disguise(List<ColumnName> columns, String key) {
  public Sandbox.Screening screening() {
    PersonalColumns personal = PersonalColumns.of(columns);
    Pseudonyms pseudonyms = new Pseudonyms(new PiiKey(key));
    return new Sandbox.Screening() {
      @Override
      public SortedSet<String> hidden(RelationName relation) {
        return personal.in(relation);
      }

      @Override
      public String disguise(String value) {
        return pseudonyms.of(value);
      }
    };
  }

  /** Leaves the key out. */
  @Override
  public String toString() {
    return columns.toString();
  }
}
