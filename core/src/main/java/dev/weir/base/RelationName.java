package dev.weir.base;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A table or view of the lake. The schema is its Iceberg namespace.
 *
 * <p>Names keep their spelling but compare without regard to case, as they do in DuckDB.
 */
public record RelationName(String schema, String name) implements Comparable<RelationName> {
  /** A relation in the same schema whose name is this one's plus a suffix. */
  public RelationName withSuffix(String suffix) {
    return new RelationName(schema, name + suffix);
  }

  /** The quoted name, for use in SQL. */
  public String sql() {
    return Sql.identifier(schema) + "." + Sql.identifier(name);
  }

  @Override
  public int compareTo(RelationName other) {
    int bySchema = fold(schema).compareTo(fold(other.schema));
    return bySchema != 0 ? bySchema : fold(name).compareTo(fold(other.name));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RelationName that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return 31 * fold(schema).hashCode() + fold(name).hashCode();
  }

  @Override
  public String toString() {
    return schema + "." + name;
  }

  private static String fold(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** Where the rows go that this relation's node sets aside. */
  public RelationName quarantine() {
    return withSuffix("__quarantine");
  }
}
