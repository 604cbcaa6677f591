package dev.weir.ops.adoption;

import dev.weir.base.ErrorCode;
import dev.weir.base.LoadMarks;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Rows;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.check.RowDifference;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.lake.Relations;
import dev.weir.ops.Inspection;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Source;
import dev.weir.project.select.Selector;
import dev.weir.run.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How the project's tables in the lake differ from those of an origin. It changes nothing. */
public final class Comparison {
  private static final int EXAMPLES = 10;

  private final Origin origin;
  private final Session session;
  private final Relations lake;

  /** How one table stands. */
  public enum Status {
    SAME,
    DIFFERENT,
    ONLY_IN_ORIGIN,
    ONLY_IN_LAKE,
    UNREADABLE
  }

  /**
   * One table's result.
   *
   * @param differences one sentence each
   * @param examples rows that only one side has, in the columns that both have
   */
  public record Entry(
      String table,
      Status status,
      @Nullable Long originRows,
      @Nullable Long lakeRows,
      List<String> differences,
      Rows examples) {}

  private Comparison(Origin origin, Session session, Relations lake) {
    this.origin = origin;
    this.session = session;
    this.lake = lake;
  }

  /** Compares each selected node that either side has. Only a table of no node is left out. */
  public static List<Entry> of(OriginFile file, Workspace workspace, Selector selector) {
    try (Inspection inspection = new Inspection(workspace, selector);
        Origin origin = Origin.open(file, workspace, inspection.project(), inspection.session())) {
      Comparison comparison = new Comparison(origin, inspection.session(), inspection.stage());
      List<Entry> entries = new ArrayList<>();
      for (RelationNode node : Owners.of(inspection.selected(RelationNode.class))) {
        try {
          comparison.compare(node).ifPresent(entries::add);
        } catch (WeirException failure) {
          workspace.cancellation().check();
          entries.add(plain(node, Status.UNREADABLE, failure.problem().message()));
        }
      }
      if (entries.isEmpty()) {
        throw Problem.of(
                ErrorCode.NODE_NOT_FOUND, "Neither side has a table of the selected nodes.")
            .withHint(
                "Tables are matched by schema and name. Was the origin made with another --target?")
            .toException();
      }
      return entries;
    }
  }

  private Optional<Entry> compare(RelationNode node) {
    boolean isInLake = lake.find(node.relation()).isPresent();
    Optional<RelationName> name = origin.find(node);
    if (name.isEmpty()) {
      return isInLake && origin.nameOf(node).isPresent()
          ? Optional.of(plain(node, Status.ONLY_IN_LAKE, "The origin does not have it."))
          : Optional.empty();
    }
    if (!isInLake) {
      return Optional.of(plain(node, Status.ONLY_IN_ORIGIN, "The lake does not have it."));
    }
    return origin
        .rows(name.get())
        .map(query -> compare(node, query))
        .or(
            () ->
                Optional.of(
                    plain(node, Status.UNREADABLE, "The origin's view cannot be run here.")));
  }

  private static Entry plain(RelationNode node, Status status, String difference) {
    return new Entry(
        node.relation().toString(), status, null, null, List.of(difference), Rows.NONE);
  }

  private Entry compare(RelationNode node, String theirs) {
    String ours = "select * from " + node.relation().sql();
    Map<String, Column> unmatched = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    session.describe(ours).forEach(column -> unmatched.put(column.name(), column));
    List<String> differences = new ArrayList<>();
    Map<String, String> shared = new LinkedHashMap<>();
    for (Column column : session.describe(theirs)) {
      Column match = unmatched.remove(column.name());
      if (match == null) {
        differences.add("The lake lacks the column " + column.name() + ".");
      } else {
        shared.put(
            column.name(),
            Sql.identifier(column.name()) + (column.isComparableWith(match) ? "" : "::varchar"));
        if (!column.type().equals(match.type())) {
          differences.add(
              "%s is %s in the origin, and %s in the lake."
                  .formatted(column.name(), column.type(), match.type()));
        }
      }
    }
    if (node instanceof Source source && source.load().isPresent()) {
      LoadMarks.COLUMNS.forEach(unmatched::remove);
    }
    unmatched
        .keySet()
        .forEach(name -> differences.add("The origin lacks the column " + name + "."));
    Rows examples = shared.isEmpty() ? Rows.NONE : compareRows(shared, theirs, ours, differences);
    return new Entry(
        node.relation().toString(),
        differences.isEmpty() ? Status.SAME : Status.DIFFERENT,
        session.count(theirs),
        session.count(ours),
        differences,
        examples);
  }

  private Rows compareRows(
      Map<String, String> shared, String theirs, String ours, List<String> differences) {
    String selection = "select " + String.join(", ", shared.values()) + " from ";
    RowDifference rows =
        RowDifference.of(
            session,
            new RowDifference.Side("origin", selection + Sql.enclosed(theirs)),
            new RowDifference.Side("lake", selection + Sql.enclosed(ours)),
            List.copyOf(shared.keySet()),
            EXAMPLES);
    if (rows.total() > 0) {
      differences.add(
          String.format(
              Locale.ROOT,
              "Rows that only one side has: %,d in the origin, %,d in the lake.",
              rows.onlyLeft(),
              rows.onlyRight()));
      if (rows.onlyLeft() == rows.onlyRight() && !rows.columns().isEmpty()) {
        differences.add("They differ in " + String.join(", ", rows.columns()) + ".");
      }
    }
    return rows.examples();
  }
}
