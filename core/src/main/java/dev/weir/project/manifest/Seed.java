package dev.weir.project.manifest;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A CSV file of the project that becomes a table. Its column names are always kept as they are
 * written, which is what DuckDB does with or without dbt's {@code quote_columns}.
 *
 * @param columnTypes SQL types by column name; the other columns are inferred
 * @param macros the ids of the macros that its hooks call
 */
public record Seed(
    Definition definition,
    Path file,
    Map<String, String> columnTypes,
    String delimiter,
    List<String> macros)
    implements RelationNode {
  public Seed {
    columnTypes = Collections.unmodifiableMap(new LinkedHashMap<>(columnTypes));
  }

  @Override
  public ResourceType resourceType() {
    return ResourceType.SEED;
  }
}
