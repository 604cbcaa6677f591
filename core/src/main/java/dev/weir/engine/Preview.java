package dev.weir.engine;

import dev.weir.base.Rows;
import java.util.List;

/** The first rows of a result, its columns with their types, and how many rows it has in all. */
public record Preview(List<Column> columns, Rows rows, long total) {
  public Preview {
    columns = List.copyOf(columns);
  }
}
