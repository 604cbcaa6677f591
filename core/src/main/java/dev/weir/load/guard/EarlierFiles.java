package dev.weir.load.guard;

import static dev.weir.load.rows.RawTable.DELIVERY;

import dev.weir.engine.Session;
import dev.weir.load.rows.RawTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Outlines the files of a first load that are too old to be summarised. Where each member has its
 * own, the summarised ones may not even make one period.
 */
record EarlierFiles(Session session, Arrivals arrivals, String timeColumn) {
  /**
   * Oldest first, and none unless the files are of members.
   *
   * @param all the deliveries in the order of their times
   * @param summarised the batches of the latest
   */
  List<Batch> of(List<Part> all, List<Batch> summarised) {
    List<Part> filled = all.stream().filter(part -> part.rows() > 0).toList();
    int end = filled.size() - summarised.size();
    List<String> columns =
        end <= 0 ? List.of() : new Rounds(new History(timeColumn, summarised)).members().columns();
    if (columns.isEmpty()) {
      return List.of();
    }
    List<Part> parts = filled.subList(Math.max(0, end - Rounds.MOST_FILES), end);
    Map<Integer, Map<String, String>> constants = constants(parts, columns);
    List<Batch> outlines = new ArrayList<>();
    for (Part part : parts) {
      Map<String, ColumnSummary> summaries = new LinkedHashMap<>();
      constants
          .getOrDefault(part.delivery(), Map.of())
          .forEach((column, value) -> summaries.put(column, ColumnSummary.only(value)));
      outlines.add(Batch.counted(part.rows(), part.hours(), summaries).accepted(List.of()));
    }
    return outlines;
  }

  /** By delivery, the columns that have one value, as the census would spell it. */
  private Map<Integer, Map<String, String>> constants(List<Part> parts, List<String> columns) {
    Measures measures = new Measures(session.loadDialect(), arrivals.columns());
    String values =
        columns.stream()
            .map(measures::remembered)
            .map("case when min(%1$s) = max(%1$s) then min(%1$s) end"::formatted)
            .collect(Collectors.joining(", "));
    return session
        .list(
            "select %s, %s from (%s) where %s group by 1"
                .formatted(
                    DELIVERY,
                    values,
                    arrivals.counted(),
                    RawTable.among(parts.stream().map(Part::delivery).toList())),
            row -> {
              Map<String, String> found = new LinkedHashMap<>();
              for (int index = 0; index < columns.size(); index++) {
                String value = row.textOrNull(index + 1);
                if (value != null) {
                  found.put(columns.get(index), value);
                }
              }
              return Map.entry((int) row.number(0), found);
            })
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
