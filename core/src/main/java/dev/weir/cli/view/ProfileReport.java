package dev.weir.cli.view;

import dev.weir.ops.profile.PersonalShape;
import dev.weir.ops.profile.Profile;
import dev.weir.ops.profile.Profile.Bin;
import dev.weir.ops.profile.Profile.Correlations;
import dev.weir.ops.profile.Profile.Distribution;
import dev.weir.ops.profile.Profile.Summary;
import dev.weir.ops.profile.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A profile for the terminal: a few lines for each column, and then the correlations. */
public final class ProfileReport {
  private static final String BARS = " ▁▂▃▄▅▆▇█";

  private ProfileReport() {}

  public static List<Line> lines(Profile profile, int width) {
    List<Line> lines = new ArrayList<>();
    lines.add(
        Line.of(Style.STRONG, profile.source())
            .then(": " + Words.count(profile.rows(), "row") + ", ")
            .then(Words.count(profile.columns().size(), "column")));
    for (Summary column : profile.columns()) {
      lines.add(Line.EMPTY);
      lines.add(Line.of(Style.STRONG, column.name()).then(Style.FAINT, " " + column.type()));
      column(column).forEach(line -> lines.add(line.indented()));
    }
    Correlations correlations = profile.correlations();
    if (!correlations.columns().isEmpty()) {
      lines.add(Line.EMPTY);
      lines.addAll(matrix(correlations).bands(width));
    }
    if (!correlations.leftOut().isEmpty()) {
      lines.add(Line.of(Style.FAINT, "Left out: " + String.join(", ", correlations.leftOut())));
    }
    return lines;
  }

  private static List<Line> column(Summary column) {
    List<Line> lines = new ArrayList<>();
    PersonalShape shape = column.looksLike();
    if (shape != null) {
      lines.add(fact("personal?", shape.advice()));
    }
    lines.add(fact("nulls", Words.number(column.nulls())));
    lines.add(fact("distinct", Words.number(column.distinct())));
    Value min = column.min();
    Value max = column.max();
    if (min != null && max != null) {
      lines.add(fact("range", min.text() + " to " + max.text()));
    }
    Distribution distribution = column.distribution();
    if (distribution != null) {
      lines.addAll(spread(distribution));
    }
    if (!column.top().isEmpty()) {
      lines.add(
          fact(
              "top",
              column.top().stream()
                  .map(each -> each.value().text() + " (" + Words.number(each.rows()) + ")")
                  .collect(Collectors.joining(", "))));
    }
    return lines;
  }

  private static List<Line> spread(Distribution distribution) {
    List<Line> lines = new ArrayList<>();
    Value deviation = distribution.deviation();
    lines.add(
        fact(
            "mean",
            distribution.mean().text()
                + (deviation == null ? "" : ", deviation " + deviation.text())));
    lines.add(
        fact(
            "quantiles",
            distribution.quantiles().stream()
                .map(each -> each.percent() + "%: " + each.value().text())
                .collect(Collectors.joining(", "))));
    lines.add(fact("histogram", "|" + bars(distribution.histogram()) + "|"));
    if (distribution.notFinite() > 0) {
      lines.add(fact("not finite", Words.number(distribution.notFinite())));
    }
    List<String> farthest = distribution.outliers().farthest().stream().map(Value::text).toList();
    String examples = farthest.isEmpty() ? "" : ", farthest " + String.join(", ", farthest);
    lines.add(fact("outliers", Words.number(distribution.outliers().rows()) + examples));
    return lines;
  }

  /** Rounded up, so that a bin with any row shows. */
  private static String bars(List<Bin> bins) {
    double most = bins.stream().mapToDouble(Bin::rows).max().orElseThrow();
    StringBuilder bars = new StringBuilder();
    for (Bin bin : bins) {
      bars.append(BARS.charAt((int) Math.ceil(bin.rows() / most * (BARS.length() - 1))));
    }
    return bars.toString();
  }

  private static Table matrix(Correlations correlations) {
    List<Table.Column> headings = new ArrayList<>(List.of(Table.Column.left("correlation")));
    correlations.columns().forEach(name -> headings.add(Table.Column.right(name)));
    Table table = new Table(headings);
    for (int row = 0; row < correlations.columns().size(); row++) {
      List<Line> cells = new ArrayList<>(List.of(Line.of(correlations.columns().get(row))));
      for (Double number : correlations.matrix().get(row)) {
        cells.add(Line.of(number == null ? "-" : Correlations.text(number)));
      }
      table.add(cells);
    }
    return table;
  }

  private static Line fact(String name, String value) {
    return Line.of(Style.FAINT, "%-12s".formatted(name)).then(value);
  }
}
