package dev.weir.benchmark;

import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A suite's results as the lines of a Markdown table. */
final class Report {
  static final List<String> HEAD =
      List.of(
          "| Work | Rows | Program | Seconds | Rows per second | Weir's time ÷ this | Peak memory |",
          "|---|--:|---|--:|--:|--:|--:|");

  private Report() {}

  static List<String> lines(Result result) {
    List<String> lines = new ArrayList<>(List.of(line(result, "weir", result.weir(), "")));
    for (Result.Peer peer : result.peers()) {
      String ratio = format("%.2f", result.weir().seconds() / peer.measurement().seconds());
      lines.add(line(result, peer.name(), peer.measurement(), ratio));
    }
    return lines;
  }

  static String failure(String workload) {
    return "| " + workload + " | | **failed** | | | | |";
  }

  private static String line(Result result, String program, Measurement run, String ratio) {
    return format(
        "| %s | %,d | %s | %.2f | %,d | %s | %s |",
        result.work(),
        result.rows(),
        program,
        run.seconds(),
        Math.round(result.rows() / run.seconds()),
        ratio,
        run.peakBytes() == 0 ? "" : format("%,d MiB", run.peakBytes() >> 20));
  }

  @FormatMethod
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
