package dev.weir.cli.view;

import dev.weir.base.Problem;
import dev.weir.base.Rows;
import java.util.ArrayList;
import java.util.List;

/** Shows a problem: a label with the place and the cause, then the details and the way on. */
public final class Problems {
  private Problems() {}

  static List<Line> error(Problem problem) {
    return labelled(Line.of(Style.BAD, "Error: "), problem.text());
  }

  public static List<Line> errorIn(String node, Problem problem) {
    return labelled(Line.of(Style.BAD, "Error in " + node + ": "), problem.text());
  }

  static List<Line> warning(Problem problem) {
    return labelled(Line.of(Style.WARNING, "Warning: "), problem.text());
  }

  /** A heading over some sentences and example rows, and then an empty line. */
  public static List<Line> block(Line heading, List<String> sentences, Rows examples, int room) {
    List<Line> lines = new ArrayList<>(List.of(heading));
    sentences.forEach(text -> Line.prose(text).forEach(line -> lines.add(line.indented())));
    if (!examples.values().isEmpty()) {
      Table.of(examples).bands(room - 4).forEach(row -> lines.add(row.indented().indented()));
    }
    lines.add(Line.EMPTY);
    return lines;
  }

  private static List<Line> labelled(Line label, String text) {
    List<Line> lines = new ArrayList<>();
    for (Line line : Line.prose(text)) {
      lines.add(lines.isEmpty() ? label.then(line) : line);
    }
    return lines;
  }
}
