package dev.weir.run.privacy;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.LoadMarks;
import dev.weir.base.NodeKind;
import dev.weir.base.NodeResult;
import dev.weir.base.NodeStatus;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Rows;
import dev.weir.base.RunRecord;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of a run's record whatever may quote personal data, for alerts and for viewers. Words
 * stay only if all that their step read is known, and none of it is personal. Messages are withheld
 * whole and example rows blanked whole, because a row that was split wrongly has personal values
 * under any name.
 */
public record Discretion(Knowledge knowledge) {
  /** Stands for a message. */
  public static final String WITHHELD = "This may quote personal data, so only operators see it.";

  /** Where and when a row that was set aside came. Any other field of it may hold anything. */
  public static final Set<String> WHEREABOUTS =
      Set.of(LoadMarks.SOURCE_FILE, LoadMarks.LOADED_AT, "_line");

  /** The checks whose messages have only counts and ages. */
  private static final Set<String> COUNTING = Set.of("volume", "repeats", "freshness");

  /** The checks whose messages have only numbers of the column that they name. */
  private static final Pattern OF_COLUMN = Pattern.compile("(?:scale|nulls):(.+)");

  private static final Pattern FAILING_ROWS = Pattern.compile("[\\d,]+ failing rows?\\.");

  /** The problems that have nothing to do with any row. */
  private static final Set<ErrorCode> WITHOUT_ROWS =
      EnumSet.of(ErrorCode.CANCELLED, ErrorCode.CATALOG_ERROR, ErrorCode.LAKE_CONFLICT);

  /** Those that, outside a step, come before any row is read or only count rows. */
  private static final Set<ErrorCode> BEFORE_ROWS =
      EnumSet.of(
          ErrorCode.DEPENDENCY_CYCLE,
          ErrorCode.DUPLICATE_NAME,
          ErrorCode.INVALID_CONFIG,
          ErrorCode.INVALID_YAML,
          ErrorCode.LIMIT_EXCEEDED,
          ErrorCode.NODE_NOT_FOUND,
          ErrorCode.NOTHING_SELECTED,
          ErrorCode.UNKNOWN_KEY);

  /** What is personal at present, which also holds for earlier runs. */
  public interface Knowledge {
    boolean hidesAnything();

    /** As {@link Exposure#includes}. */
    boolean exposes(RelationName relation);

    /** Whether the node of a name has personal data, or is no longer known. */
    boolean exposesNode(String name);

    /** Whether a column of the node of a name is known to have no personal value. */
    boolean showsColumn(String node, String column);
  }

  /**
   * @param arguments what is to be shown of its command line
   */
  public RunRecord run(RunRecord run, List<String> arguments) {
    return new RunRecord(
        run.id(),
        run.status(),
        arguments,
        run.target(),
        run.user(),
        run.checked(),
        run.startedAt(),
        run.finishedAt(),
        run.commit(),
        run.nodes().stream().map(this::node).toList(),
        run.findings().stream().map(this::finding).toList(),
        run.problem() == null ? null : problem(run.problem()));
  }

  public NodeResult node(NodeResult node) {
    Problem problem = node.problem();
    // Only a load's remarks come from its rows.
    boolean hidesRemark =
        node.message() != null
            && node.kind() == NodeKind.LOAD
            && node.status() != NodeStatus.SKIPPED
            && knowledge.exposesNode(node.name())
            && knowledge.hidesAnything();
    if (problem == null && !hidesRemark) {
      return node;
    }
    if (problem != null && !WITHOUT_ROWS.contains(problem.code()) && mayQuote(node.reads())) {
      problem = withheld(problem);
    }
    return node.withTexts(hidesRemark ? null : node.message(), problem);
  }

  /** A problem that belongs to no step, so that nothing is known of what was read. */
  public Problem problem(Problem problem) {
    boolean harmless =
        WITHOUT_ROWS.contains(problem.code()) || BEFORE_ROWS.contains(problem.code());
    return harmless || !knowledge.hidesAnything() ? problem : withheld(problem);
  }

  public Finding finding(Finding finding) {
    if (!mayQuote(finding.reads())) {
      return finding;
    }
    boolean harmless = saysNoValue(finding);
    return new Finding(
            finding.node(),
            finding.check(),
            finding.severity(),
            harmless ? finding.message() : WITHHELD,
            blanked(finding.examples()),
            null,
            finding.delivery(),
            harmless ? finding.hint() : null)
        .withHistory(harmless ? finding.history() : null);
  }

  private boolean mayQuote(@Nullable List<RelationName> reads) {
    return (reads == null || reads.stream().anyMatch(knowledge::exposes))
        && knowledge.hidesAnything();
  }

  private static Problem withheld(Problem problem) {
    return Problem.of(problem.code(), WITHHELD).at(problem.location());
  }

  private boolean saysNoValue(Finding finding) {
    Matcher column = OF_COLUMN.matcher(finding.check());
    return COUNTING.contains(finding.check())
        || FAILING_ROWS.matcher(finding.message()).matches()
        || (column.matches() && knowledge.showsColumn(finding.node(), column.group(1)));
  }

  /** A file without a header has a row's values for names, so those are left out as well. */
  private static Rows blanked(Rows rows) {
    List<Integer> kept = new ArrayList<>();
    for (int index = 0; index < rows.columns().size(); index++) {
      if (WHEREABOUTS.contains(rows.columns().get(index))) {
        kept.add(index);
      }
    }
    if (kept.isEmpty()) {
      return Rows.NONE;
    }
    return new Rows(
        kept.stream().map(rows.columns()::get).toList(),
        rows.values().stream().map(row -> kept.stream().map(row::get).toList()).toList());
  }
}
