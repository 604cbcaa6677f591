package dev.weir.cli.view;

import dev.weir.base.Age;
import dev.weir.base.NodeKind;
import dev.weir.base.NodeResult;
import dev.weir.base.NodeStatus;
import dev.weir.base.RunRecord;
import dev.weir.ops.upkeep.Compacting;
import dev.weir.ops.upkeep.Maintenance;
import dev.weir.ops.upkeep.Pruning;
import dev.weir.ops.upkeep.RowUpkeep;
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

  public MaintenanceReport(Tense tense) {
    this.tense = tense;
  }

  /** A relation that is pruned, with what goes with it. */
  public static String describe(Pruning.Entry entry) {
    Long rows = entry.rows();
    List<String> facts = new ArrayList<>();
    if (rows != null) {
      facts.add(Words.count(rows, "row"));
    }
    if (entry.irreplaceable()) {
      facts.add("which a build may not be able to make again");
    }
    if (entry.contract() != null) {
      facts.add("published under the contract " + entry.contract());
    }
    entry.companions().forEach(companion -> facts.add("with " + companion));
    return entry.table() + (facts.isEmpty() ? "" : " (" + String.join(", ", facts) + ")");
  }

  public void rows(
      List<RowUpkeep.Retained> retained, List<Pruning.Entry> pruned, List<Pruning.Spared> spared) {
    for (RowUpkeep.Retained entry : retained) {
      if (entry.expired() > 0) {
        String rows = Words.count(entry.expired(), "row");
        say("Deleted", "delete", rows + " of " + entry.table() + " older than " + entry.age());
      }
      if (entry.undated() > 0) {
        String rows = Words.count(entry.undated(), "row");
        say("Left", "leave", rows + " of " + entry.table() + " whose time cannot be read");
      }
    }
    pruned.forEach(entry -> say("Dropped", "drop", describe(entry)));
    spared.forEach(entry -> say("Left", "leave", entry.table() + ", since " + entry.reason()));
  }

  public void run(RunRecord run) {
    if (run.commit() != null) {
      List<String> rebuilt =
          run.nodes().stream()
              .filter(node -> node.kind() == NodeKind.MODEL && node.status() == NodeStatus.BUILT)
              .map(NodeResult::name)
              .toList();
      String also = rebuilt.isEmpty() ? "" : ", which rebuilt " + String.join(", ", rebuilt);
      lines.add(Line.of("Published run " + run.id() + also + "."));
    }
  }

  /** Adds the work on files and history, and gives the whole report. */
  public List<Line> lake(Maintenance work, Age keep) {
    for (Compacting.Entry entry : work.compacted()) {
      say("Compacted", "compact", Words.count(entry.replaced(), "file") + " of " + entry.table());
    }
    expiry(work);
    files(work.files());
    if (lines.isEmpty()) {
      lines.add(Line.of("Nothing to compact, expire or delete."));
    }
    String recent = keep.count() == 0 ? "the present" : "every state of the last " + keep;
    lines.add(Line.of(Style.FAINT, "Kept: " + recent + ", tags, branches and held runs."));
    return lines;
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
