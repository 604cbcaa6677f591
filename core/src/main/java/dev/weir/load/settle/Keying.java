package dev.weir.load.settle;

import dev.weir.base.Sql;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How an upsert tells the versions of a row, with each column under its stored name.
 *
 * @param deletedWhen a condition in brackets
 */
public record Keying(List<String> key, @Nullable String orderBy, @Nullable String deletedWhen) {
  /** The key's columns and the one that orders its versions. */
  public List<String> columns() {
    return Stream.concat(key.stream(), Stream.ofNullable(orderBy)).distinct().toList();
  }

  @Nullable String orderSql() {
    return orderBy == null ? null : Sql.identifier(orderBy);
  }
}
