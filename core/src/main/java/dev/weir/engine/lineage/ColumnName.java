package dev.weir.engine.lineage;

import dev.weir.base.RelationName;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A column of a table or view. Names keep their spelling but compare without regard to case. */
public record ColumnName(RelationName relation, String name) implements Comparable<ColumnName> {
  @Override
  public int compareTo(ColumnName other) {
    int byRelation = relation.compareTo(other.relation);
    return byRelation != 0 ? byRelation : folded().compareTo(other.folded());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ColumnName that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return 31 * relation.hashCode() + folded().hashCode();
  }

  @Override
  public String toString() {
    return relation + "." + name;
  }

  private String folded() {
    return name.toLowerCase(Locale.ROOT);
  }
}
