package dev.weir.load.read;

import dev.weir.load.rows.Edge;
import dev.weir.project.loads.FileOrigin.Format;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What a reader has found out about deliveries besides their rows, by their numbers. */
public final class Readings {
  final Map<Integer, Long> rows = new HashMap<>();
  final Map<Integer, List<Edge>> edges = new TreeMap<>();
  private final Map<Integer, String> delimiters = new HashMap<>();
  private final Map<Integer, FieldMap> fieldMaps = new HashMap<>();

  void split(FilePart part, TextLayout layout) {
    boolean isSheet = part.content().format() == Format.EXCEL;
    delimiters.put(part.delivery(), isSheet ? "" : layout.dialect().delimiter());
    if (!isSheet) {
      fieldMaps.put(part.delivery(), FieldMap.of(part, layout));
    }
  }

  /** The number of rows in a delivery, counted apart from the raw table. */
  public long rows(int delivery) {
    return rows.getOrDefault(delivery, 0L);
  }

  /** The delimiter of each delivery that was text. That of a sheet is empty. */
  public Map<Integer, String> delimiters() {
    return delimiters;
  }

  /** How a delivery was split, if it was delimited text. */
  public Optional<FieldMap> fieldMap(int delivery) {
    return Optional.ofNullable(fieldMaps.get(delivery));
  }

  /** The rows at the ends of the deliveries that may be units or totals. */
  public List<Edge> edges() {
    return edges.values().stream().flatMap(List::stream).toList();
  }
}
