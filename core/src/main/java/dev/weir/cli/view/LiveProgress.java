package dev.weir.cli.view;

import dev.weir.base.Event;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;

/** Progress for a terminal. It is drawn on a timer, so its cost does not grow with the nodes. */
final class LiveProgress implements Progress {
  private static final String SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
  private static final int FRAME_MILLISECONDS = 80;
  private static final int BAR_WIDTH = 24;
  private static final int MOST_NODES_SHOWN = 6;

  private record Running(String name, long sinceNanoseconds) {}

  private final Screen terminal;
  private final Progress remarks;
  private final Timer timer = new Timer("progress", true);
  private final long sinceNanoseconds = System.nanoTime();
  private final Map<String, Running> running = new LinkedHashMap<>();
  private int steps = -1;
  private int finished;
  private int troubled;
  private int linesDrawn;
  private boolean closed;

  LiveProgress(Screen terminal) {
    this.terminal = terminal;
    this.remarks = Progress.remarks(terminal);
    TimerTask frame =
        new TimerTask() {
          @Override
          public void run() {
            draw();
          }
        };
    timer.schedule(frame, FRAME_MILLISECONDS, FRAME_MILLISECONDS);
  }

  @Override
  public synchronized void on(Event event) {
    if (event instanceof Event.RunStarted started) {
      steps = started.steps();
      draw();
    } else if (event instanceof Event.NodeStarted started) {
      running.put(started.id(), new Running(started.name(), System.nanoTime()));
    } else if (event instanceof Event.NodeFinished ended) {
      running.remove(ended.result().id());
      finished++;
      switch (ended.result().status()) {
        case HELD, FAILED -> troubled++;
        case BUILT, REUSED, SKIPPED -> {}
      }
    } else {
      replace(List.of());
      remarks.on(event);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.cancel();
    replace(List.of());
  }

  private synchronized void draw() {
    if (closed) {
      return;
    }
    List<Line> lines = new ArrayList<>(List.of(heading()));
    for (Running node : running.values()) {
      if (lines.size() > MOST_NODES_SHOWN) {
        lines.add(Line.of(Style.FAINT, "  and " + (running.size() - MOST_NODES_SHOWN) + " more"));
        break;
      }
      String time = Words.duration(millisecondsSince(node.sinceNanoseconds()));
      lines.add(Line.of(node.name()).indented().then(Style.FAINT, "  " + time));
    }
    // A line that wrapped would count as two, and one of them would never be erased.
    replace(lines.stream().map(line -> line.within(terminal.width() - 1)).toList());
  }

  private Line heading() {
    long elapsed = millisecondsSince(sinceNanoseconds);
    char spinner = SPINNER.charAt((int) (elapsed / FRAME_MILLISECONDS % SPINNER.length()));
    Line line = Line.of(Style.COMMAND, spinner + " ");
    if (steps < 0) {
      line = line.then("Reading the project");
    } else {
      int total = Math.max(steps, finished);
      int filled = BAR_WIDTH * finished / Math.max(1, total);
      line =
          line.then(troubled > 0 ? Style.BAD : Style.GOOD, "━".repeat(filled))
              .then(Style.FAINT, "─".repeat(BAR_WIDTH - filled))
              .then(" " + finished + " of " + total)
              .then(Style.BAD, troubled > 0 ? ", " + troubled + " failed" : "");
    }
    return line.then(Style.FAINT, "  " + Words.duration(elapsed));
  }

  private void replace(List<Line> lines) {
    terminal.redraw(linesDrawn, lines);
    linesDrawn = lines.size();
  }

  private static long millisecondsSince(long nanoseconds) {
    return (System.nanoTime() - nanoseconds) / 1_000_000;
  }
}
