package dev.weir.cli.view;

import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.Influence;
import dev.weir.ops.lineage.LineageReport;
import dev.weir.ops.lineage.LineageReport.Field;
import dev.weir.ops.lineage.LineageReport.Input;
import dev.weir.ops.lineage.LineageReport.Link;
import dev.weir.ops.lineage.LineageReport.Place;
import dev.weir.ops.lineage.LineageReport.Tag;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lineage in a terminal: a list of all tables, or trees around one table or column. */
public final class LineageView {
  /** Deeper branches are not indented further. */
  private static final int DEEPEST = 24;

  private final LineageReport report;
  private final int width;
  private final Map<String, LineageReport.Table> tables =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private record Branch(Link link, String stem, String twig, int depth) {}

  public LineageView(LineageReport report, int width) {
    this.report = report;
    this.width = width;
    report.tables().forEach(table -> tables.put(table.name(), table));
  }

  public List<Line> lines() {
    Place subject = report.subject();
    if (subject == null) {
      return overview();
    }
    LineageReport.Table table = Objects.requireNonNull(tables.get(subject.table()));
    List<Line> lines =
        new ArrayList<>(List.of(Line.of(Style.STRONG, subject.toString()).then(remarks(subject))));
    if (subject.column() == null) {
      lines.add(Line.EMPTY);
      lines.addAll(columns(table));
    } else if (table.unknown() != null
        && table.columns().stream().noneMatch(column -> table.unknown().equals(column.unknown()))) {
      lines.add(Line.of(Style.WARNING, "Its table is partly unknown: " + table.unknown()));
    }
    lines.addAll(rows(table));
    lines.addAll(tree("Upstream", subject, report.upstream(), Link::to, Link::from));
    lines.addAll(tree("Downstream", subject, report.downstream(), Link::from, Link::to));
    lines.addAll(IndirectView.lines(report));
    return lines;
  }

  private List<Line> overview() {
    Table list =
        new Table(
            List.of(
                Table.Column.whole("table"),
                Table.Column.whole("kind"),
                Table.Column.right("columns"),
                Table.Column.right("unknown"),
                Table.Column.right("pii"),
                Table.Column.left("reads")));
    long derived = 0;
    long unknown = 0;
    for (LineageReport.Table table : report.tables()) {
      long listed =
          table.columns().stream()
              .filter(column -> !column.name().equals(ColumnLineage.ANY))
              .count();
      long doubtful = table.columns().stream().filter(column -> column.unknown() != null).count();
      long personal = table.columns().stream().filter(column -> !column.pii().isEmpty()).count();
      derived += table.kind().isDerived() ? table.columns().size() : 0;
      unknown += doubtful;
      list.addTexts(
          table.name(),
          Words.of(table.kind()),
          listed == table.columns().size()
              ? Words.number(listed)
              : listed == 0 ? "?" : listed + "+",
          doubtful == 0 ? "" : Words.number(doubtful),
          personal == 0 ? "" : Words.number(personal),
          String.join(", ", table.reads()));
    }
    List<Line> lines = new ArrayList<>(list.lines(width));
    lines.add(Line.EMPTY);
    lines.add(
        Line.of(
            "%s. Resolved: %s of %s that queries make."
                .formatted(
                    Words.count(report.tables().size(), "table"),
                    Words.number(derived - unknown),
                    Words.count(derived, "column"))));
    return lines;
  }

  private List<Line> columns(LineageReport.Table table) {
    Table list =
        new Table(
            List.of(
                Table.Column.whole("column"),
                Table.Column.whole(table.kind().isDerived() ? "from" : "")));
    for (Field column : table.columns()) {
      List<Line> parts = new ArrayList<>();
      for (Input source : column.sources()) {
        parts.add(
            Line.of(source.table() + "." + source.column()).then(influences(source.influences())));
      }
      if (parts.isEmpty() && table.kind().isDerived() && column.unknown() == null) {
        parts.add(Line.of(Style.FAINT, "no column"));
      }
      parts.addAll(notes(column));
      String name = column.name().equals(ColumnLineage.ANY) ? "(any other)" : column.name();
      for (int index = 0; index < Math.max(1, parts.size()); index++) {
        list.add(
            List.of(
                Line.of(index == 0 ? name : ""), parts.isEmpty() ? Line.EMPTY : parts.get(index)));
      }
    }
    return list.lines(Integer.MAX_VALUE);
  }

  private static List<Line> rows(LineageReport.Table table) {
    List<Line> lines = new ArrayList<>();
    for (Input input : table.rows()) {
      lines.add(
          Line.of("  " + input.table() + "." + input.column())
              .then(influences(input.influences())));
    }
    if (!lines.isEmpty()) {
      lines.addAll(
          0,
          List.of(Line.EMPTY, Line.of(Style.STRONG, "The rows of " + table.name() + " depend on")));
    }
    return lines;
  }

  /** What has branches of its own shows them only the first time. */
  private List<Line> tree(
      String title,
      Place root,
      List<Link> links,
      Function<Link, Place> near,
      Function<Link, Place> far) {
    if (links.isEmpty()) {
      return List.of();
    }
    Map<Place, List<Link>> branches = links.stream().collect(Collectors.groupingBy(near));
    List<Line> lines = new ArrayList<>(List.of(Line.EMPTY, Line.of(Style.STRONG, title)));
    Set<Place> shown = new HashSet<>(List.of(root));
    Deque<Branch> waiting = new ArrayDeque<>();
    push(branches.getOrDefault(root, List.of()), "", 0, waiting);
    while (!waiting.isEmpty()) {
      Branch branch = waiting.pop();
      Place place = far.apply(branch.link());
      Line line =
          Line.of(Style.FAINT, branch.stem() + branch.twig())
              .then(place.toString())
              .then(influences(branch.link().influences()));
      if (!shown.add(place) && branches.containsKey(place)) {
        lines.add(line.then(Style.FAINT, "  (see above)"));
        continue;
      }
      lines.add(place.column() == null && root.column() != null ? line : line.then(remarks(place)));
      String stem = branch.depth() >= DEEPEST ? "" : branch.twig().startsWith("└") ? "   " : "│  ";
      push(
          branches.getOrDefault(place, List.of()),
          branch.stem() + stem,
          branch.depth() + 1,
          waiting);
    }
    return lines;
  }

  private static void push(List<Link> links, String stem, int depth, Deque<Branch> waiting) {
    for (int index = links.size() - 1; index >= 0; index--) {
      waiting.push(
          new Branch(links.get(index), stem, index == links.size() - 1 ? "└─ " : "├─ ", depth));
    }
  }

  private Line remarks(Place place) {
    LineageReport.Table table = tables.get(place.table());
    if (table == null) {
      return Line.of(Style.WARNING, "  no longer there");
    }
    Line line =
        place.column() == null ? Line.of(Style.FAINT, "  " + Words.of(table.kind())) : Line.EMPTY;
    if (place.column() == null && table.unknown() != null) {
      return line.then(Style.WARNING, "  partly unknown: " + table.unknown());
    }
    for (Field column : table.columns()) {
      for (Line note :
          column.name().equalsIgnoreCase(place.column()) ? notes(column) : List.<Line>of()) {
        line = line.then("  ").then(note);
      }
    }
    return line;
  }

  private static List<Line> notes(Field column) {
    List<Line> notes = new ArrayList<>();
    if (column.unknown() != null) {
      notes.add(Line.of(Style.WARNING, "unknown: " + column.unknown()));
    }
    for (Tag tag : column.pii()) {
      String details =
          Stream.of(tag.subject(), tag.mask() == null ? null : tag.mask().word())
              .filter(Objects::nonNull)
              .map(detail -> ", " + detail)
              .collect(Collectors.joining());
      notes.add(
          Line.of(Style.WARNING, "[pii: " + tag.table() + "." + tag.column() + details + "]"));
    }
    return notes;
  }

  static Line influences(List<Influence> influences) {
    return influences.isEmpty()
        ? Line.EMPTY
        : Line.of(
            Style.FAINT,
            influences.stream().map(Words::of).collect(Collectors.joining(", ", "  ", "")));
  }
}
