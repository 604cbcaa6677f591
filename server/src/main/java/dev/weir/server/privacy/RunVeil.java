package dev.weir.server.privacy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Finding;
import dev.weir.base.Json;
import dev.weir.base.NodeResult;
import dev.weir.base.NodeStatus;
import dev.weir.base.Problem;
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
 * The part of a {@link Veil} for the record of a run. Messages are withheld whole and example rows
 * blanked whole, because a row that was split wrongly has personal values under any name.
 */
record RunVeil(Veil veil) {
  /** The checks whose messages have only counts and ages. */
  private static final Set<String> COUNTING = Set.of("volume", "repeats", "freshness");

  /** The checks whose messages have only numbers of the column that they name. */
  private static final Pattern OF_COLUMN = Pattern.compile("(?:scale|nulls):(.+)");

  private static final Pattern FAILING_ROWS = Pattern.compile("[\\d,]+ failing rows?\\.");

  /** The problems that arise before any row is read. */
  private static final Set<ErrorCode> WITHOUT_ROWS =
      EnumSet.of(
          ErrorCode.CANCELLED,
          ErrorCode.CATALOG_ERROR,
          ErrorCode.DEPENDENCY_CYCLE,
          ErrorCode.DUPLICATE_NAME,
          ErrorCode.INVALID_YAML,
          ErrorCode.LAKE_CONFLICT,
          ErrorCode.NODE_NOT_FOUND,
          ErrorCode.NOTHING_SELECTED,
          ErrorCode.UNKNOWN_KEY);

  RunRecord run(RunRecord run) {
    return new RunRecord(
        run.id(),
        run.status(),
        Veil.withoutValues(run.arguments()),
        run.target(),
        run.user(),
        run.checked(),
        run.startedAt(),
        run.finishedAt(),
        run.commit(),
        run.nodes().stream().map(this::node).toList(),
        run.findings().stream().map(this::finding).toList(),
        run.problem() == null ? null : problem(null, run.problem()));
  }

  NodeResult node(NodeResult node) {
    boolean remarks = node.message() != null && node.status() != NodeStatus.SKIPPED;
    if (!veil.touchesNode(node.name()) || (!remarks && node.problem() == null)) {
      return node;
    }
    ObjectNode json = Json.MAPPER.valueToTree(node);
    json.remove("message");
    json.putPOJO("problem", node.problem() == null ? null : problem(node.name(), node.problem()));
    return Json.read(Json.write(json), NodeResult.class);
  }

  Problem problem(@Nullable String node, Problem problem) {
    boolean touched = node == null ? veil.hidesAnything() : veil.touchesNode(node);
    return touched && !WITHOUT_ROWS.contains(problem.code())
        ? Problem.of(problem.code(), Veil.WITHHELD).at(problem.location())
        : problem;
  }

  /** A test of a harmless table may join a personal one, so the test's own name counts too. */
  Finding finding(Finding finding) {
    if (!veil.touchesNode(finding.node()) && !veil.touchesTest(finding.check())) {
      return finding;
    }
    boolean harmless = saysNoValue(finding);
    return new Finding(
            finding.node(),
            finding.check(),
            finding.severity(),
            harmless ? finding.message() : Veil.WITHHELD,
            blanked(finding.examples()),
            null,
            finding.delivery(),
            harmless ? finding.hint() : null)
        .withHistory(harmless ? finding.history() : null);
  }

  private boolean saysNoValue(Finding finding) {
    Matcher column = OF_COLUMN.matcher(finding.check());
    return COUNTING.contains(finding.check())
        || FAILING_ROWS.matcher(finding.message()).matches()
        || (column.matches() && !veil.hidesOfNode(finding.node(), column.group(1)));
  }

  /** A file without a header has a row's values for names, so those are left out as well. */
  private static Rows blanked(Rows rows) {
    List<Integer> kept = new ArrayList<>();
    for (int index = 0; index < rows.columns().size(); index++) {
      if (PersonalSearch.WHEREABOUTS.contains(rows.columns().get(index))) {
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
