package dev.weir.cli.view;

import dev.weir.base.Age;
import dev.weir.ops.upkeep.Maintenance;
import java.util.ArrayList;
import java.util.List;

/** What {@code weir maintain} did, or would do, in a line for each kind of work. */
public final class MaintenanceReport {
  private final Tense tense;
  private final List<Line> lines = new ArrayList<>();

  /** Whether the work has been done. */
  public enum Tense {
    DONE,
    FORECAST
  }

  private MaintenanceReport(Tense tense) {
    this.tense = tense;
  }

  public static List<Line> of(Maintenance work, Age keep, Tense tense) {
    MaintenanceReport report = new MaintenanceReport(tense);
    work.compacted()
        .forEach(
            entry ->
                report.say(
                    "Compacted",
                    "compact",
                    Words.count(entry.replaced(), "file") + " of " + entry.table()));
    report.expiry(work);
    report.files(work.files());
    if (report.lines.isEmpty()) {
      report.lines.add(Line.of("Nothing to compact, expire or delete."));
    }
    report.lines.add(
        Line.of(
            keep.count() == 0
                ? "Only the present, tags, branches and held runs are kept."
                : "Every state of the last "
                    + keep
                    + " is kept, as are tags, branches and held runs."));
    return report.lines;
  }

  private void expiry(Maintenance work) {
    List<String> parts = new ArrayList<>();
    count(parts, work.expired().commits(), "past state");
    count(parts, work.snapshots(), "snapshot");
    count(parts, work.expired().stages(), "unpublished stage");
    count(parts, work.expired().runs(), "run record");
    if (!parts.isEmpty()) {
      say("Expired", "expire", String.join(", ", parts));
    }
  }

  private void files(Maintenance.Files files) {
    if (files.deleted() > 0) {
      say(
          "Deleted",
          "delete",
          Words.count(files.deleted(), "file") + " (" + Words.bytes(files.bytes()) + ")");
    }
    if (files.inUse() > 0) {
      say(
          "Left",
          "leave",
          Words.count(files.inUse(), "file") + " for the next time, as another command is running");
    }
    if (files.recent() > 0) {
      say(
          "Left",
          "leave",
          Words.count(files.recent(), "new file") + " that another engine may be about to commit");
    }
  }

  private static void count(List<String> parts, long count, String noun) {
    if (count > 0) {
      parts.add(Words.count(count, noun));
    }
  }

  private void say(String past, String verb, String object) {
    lines.add(Line.of((tense == Tense.DONE ? past : "Would " + verb) + " " + object + "."));
  }
}
