package dev.weir.base;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A few rows as text, to show to a person. A null value is SQL's null. */
public record Rows(List<String> columns, List<List<@Nullable String>> values) {
  public static final Rows NONE = new Rows(List.of(), List.of());

  public Rows {
    columns = List.copyOf(columns);
    values = List.copyOf(values);
  }
}
