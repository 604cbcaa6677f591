package dev.weir.cli.view;

import dev.weir.base.Problem;
import java.util.ArrayList;
import java.util.List;

/** Shows a problem: a label with the place and the cause, then the details and the way on. */
final class Problems {
  private Problems() {}

  static List<Line> error(Problem problem, int room) {
    return labelled(Line.of(Style.BAD, "Error: "), problem.text(), room);
  }

  static List<Line> errorIn(String node, Problem problem, int room) {
    return labelled(Line.of(Style.BAD, "Error in " + node + ": "), problem.text(), room);
  }

  static List<Line> warning(Problem problem, int room) {
    return labelled(Line.of(Style.WARNING, "Warning: "), problem.text(), room);
  }

  private static List<Line> labelled(Line label, String text, int room) {
    List<Line> lines = new ArrayList<>();
    for (Line line : Line.paragraph(text)) {
      lines.addAll((lines.isEmpty() ? label.then(line) : line).wrapped(room));
    }
    return lines;
  }
}
