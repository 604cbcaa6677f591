package dev.weir.server.console.view;

import dev.weir.base.Decision;
import dev.weir.base.Finding;
import dev.weir.base.NodeResult;
import dev.weir.base.NodeStatus;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.check.JoinGuard;
import dev.weir.lake.logs.LogEntry;
import dev.weir.lake.logs.RunProgress;
import dev.weir.server.catalog.Catalog;
import dev.weir.server.graph.Diagram;
import dev.weir.server.report.FindingHistory;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run, as its caller may see it.
 *
 * @param nodes those that have ended, so far
 * @param findings the first {@code limit} of them, those that hold first
 * @param isOpen whether it is held or failed, and no later run has taken up all that was
 * @param limit the most entries that each list shows
 */
public record RunView(
    RunRecord run,
    @Nullable String job,
    RunProgress progress,
    List<NodeResult> nodes,
    Catalog catalog,
    Diagram diagram,
    List<Shown> findings,
    List<Question> questions,
    List<LogEntry> log,
    boolean isOpen,
    int limit) {
  private static final List<NodeStatus> PRESSING_FIRST =
      List.of(
          NodeStatus.FAILED,
          NodeStatus.HELD,
          NodeStatus.BUILT,
          NodeStatus.SKIPPED,
          NodeStatus.REUSED);

  /** A finding, with what led up to it and what was decided about it. */
  public record Shown(
      Finding finding, @Nullable FindingHistory history, @Nullable Decision decision) {}

  /** A finding that holds a delivery, and that nobody has answered. */
  public record Question(String delivery, String check) {}

  public boolean isRunning() {
    return run.status() == RunStatus.RUNNING;
  }

  public List<String> deliveries() {
    return questions.stream().map(Question::delivery).distinct().toList();
  }

  public boolean canApprove() {
    return questions.stream().anyMatch(question -> !question.check().equals("unreadable_file"));
  }

  /** A model's build can be accepted, but there is nothing in it to pass over. */
  public boolean canReject() {
    return questions.stream().anyMatch(question -> !question.check().equals(JoinGuard.CHECK));
  }

  public boolean canRename() {
    return questions.stream().anyMatch(question -> question.check().equals("columns_changed"));
  }

  public List<NodeResult> failures() {
    return nodes.stream().filter(node -> node.problem() != null).toList();
  }

  /** The nodes that read any row, or passed any over. */
  public List<NodeResult> ledgers() {
    return nodes.stream()
        .filter(
            node -> node.ledger() != null && node.ledger().read() + node.ledger().rejected() > 0)
        .toList();
  }

  public List<NodeResult> steps() {
    return nodes.stream()
        .sorted(
            Comparator.comparing((NodeResult node) -> node.isTest() && state(node).equals("passed"))
                .thenComparing(node -> PRESSING_FIRST.indexOf(node.status())))
        .limit(limit)
        .toList();
  }

  public long slowest() {
    return nodes.stream().mapToLong(NodeResult::milliseconds).max().orElse(0);
  }

  public static String state(NodeResult node) {
    if (!node.isTest() || !node.status().passed()) {
      return Show.word(node.status());
    }
    return Objects.requireNonNullElse(node.rows(), 0L) > 0 ? "warning" : "passed";
  }
}
