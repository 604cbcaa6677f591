package dev.weir.cli.view;

import dev.weir.base.Problem;
import java.util.ArrayList;
import java.util.List;

/** Shows a problem: a label with the place and the cause, then the details and the way on. */
final class Problems {
  private Problems() {}

  static List<Line> error(Problem problem) {
    return labelled(Line.of(Style.BAD, "Error: "), problem.text());
  }

  static List<Line> errorIn(String node, Problem problem) {
    return labelled(Line.of(Style.BAD, "Error in " + node + ": "), problem.text());
  }

  static List<Line> warning(Problem problem) {
    return labelled(Line.of(Style.WARNING, "Warning: "), problem.text());
  }

  private static List<Line> labelled(Line label, String text) {
    List<Line> lines = new ArrayList<>();
    for (Line line : Line.prose(text)) {
      lines.add(lines.isEmpty() ? label.then(line) : line);
    }
    return lines;
  }
}
