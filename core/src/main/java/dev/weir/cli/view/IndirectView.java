package dev.weir.cli.view;

import dev.weir.ops.lineage.LineageReport;
import dev.weir.ops.lineage.LineageReport.Link;
import dev.weir.ops.lineage.LineageReport.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The lineage of a column that goes through rows. It has a line for each finding, and no tree. */
final class IndirectView {
  private IndirectView() {}

  static List<Line> lines(LineageReport report) {
    List<Line> lines = new ArrayList<>();
    section(
        "Indirectly upstream: these decide the rows that it is made from", above(report), lines);
    section("Indirectly downstream: these read rows that it decides", below(report), lines);
    return lines;
  }

  private static void section(String title, List<Line> content, List<Line> lines) {
    if (!content.isEmpty()) {
      lines.addAll(List.of(Line.EMPTY, Line.of(Style.STRONG, title)));
      lines.addAll(content);
    }
  }

  private static List<Line> above(LineageReport report) {
    Map<Place, List<Link>> into = byTarget(report.indirectUpstream());
    List<Line> lines = new ArrayList<>();
    for (Link link : report.indirectUpstream()) {
      if (link.from().column() != null && link.to().column() == null) {
        List<String> origins = origins(link.from(), into);
        lines.add(
            Line.of("  " + link.from())
                .then(LineageView.influences(link.influences()))
                .then(Style.FAINT, " in " + link.to())
                .then(
                    Style.FAINT, origins.isEmpty() ? "" : ", from " + String.join(", ", origins)));
      }
    }
    return lines;
  }

  /** The farthest columns that one is made from. */
  private static List<String> origins(Place column, Map<Place, List<Link>> into) {
    List<String> origins = new ArrayList<>();
    Set<Place> seen = new HashSet<>(List.of(column));
    Deque<Link> waiting = new ArrayDeque<>(into.getOrDefault(column, List.of()));
    while (!waiting.isEmpty()) {
      Place source = waiting.pop().from();
      if (seen.add(source)) {
        waiting.addAll(into.getOrDefault(source, List.of()));
        if (!into.containsKey(source)) {
          origins.add(source.toString());
        }
      }
    }
    return origins;
  }

  private static List<Line> below(LineageReport report) {
    List<Line> lines = new ArrayList<>();
    byTarget(report.indirectDownstream())
        .forEach(
            (reader, links) ->
                lines.add(
                    Line.of("  " + reader)
                        .then(
                            Style.FAINT,
                            links.stream()
                                .map(link -> link.from().toString())
                                .collect(Collectors.joining(", ", "  reads ", "")))));
    return lines;
  }

  private static Map<Place, List<Link>> byTarget(List<Link> links) {
    return links.stream()
        .collect(Collectors.groupingBy(Link::to, LinkedHashMap::new, Collectors.toList()));
  }
}
