package dev.weir.ops.lineage;

import dev.weir.base.ErrorCode;
import dev.weir.base.LoadMarks;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.EmbeddedSession;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.engine.trace.Tracer;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.model.lineage.TableLineage;
import dev.weir.ops.Inspection;
import dev.weir.ops.lineage.TraceReport.Accuracy;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Seed;
import dev.weir.project.relation.RelationObject;
import dev.weir.run.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that stand behind some rows of a table, at each stage. They last until it is closed. */
public final class Trace implements AutoCloseable {
  private final Inspection inspection;
  private final Relations lake;
  private final Tracer tracer;
  private final TableNames names;
  private final Makings makings;
  private final Map<RelationName, Tracer.Findings> findings = new HashMap<>();
  private final List<RelationName> relations;
  private final @Nullable String condition;

  private Trace(Inspection inspection, String table, @Nullable String condition) {
    this.inspection = inspection;
    this.condition = condition;
    this.lake = inspection.stage().base();
    this.tracer = session().tracer();
    SortedSet<RelationName> known = new TreeSet<>(lake.names());
    inspection
        .project()
        .manifest()
        .nodes(RelationNode.class)
        .forEach(node -> known.add(node.relation()));
    this.names = new TableNames(inspection.project().manifest(), known);
    this.makings = new Makings(inspection, names);
    RelationName start = built(names.find(table).orElseThrow(() -> names.missing(table)));
    select(start, Objects.requireNonNullElse(condition, "true"));
    this.relations = makings.upstream(start);
    for (RelationName name : relations) {
      makings
          .query(name)
          .ifPresent(query -> findings.put(name, tracer.follow(name, makings.making(name, query))));
    }
  }

  /**
   * @param condition picks the rows; null for all
   */
  public static Trace open(Workspace workspace, String table, @Nullable String condition) {
    Inspection inspection = new Inspection(workspace);
    try {
      return new Trace(inspection, table, condition);
    } catch (RuntimeException failure) {
      inspection.close();
      throw failure;
    }
  }

  private RelationName built(RelationName name) {
    boolean ephemeral =
        names
            .node(name)
            .filter(node -> node instanceof Model model && model.isEphemeral())
            .isPresent();
    return lake.find(name)
        .map(Relation::name)
        .orElseThrow(
            () ->
                Problem.of(
                        ErrorCode.NODE_NOT_FOUND,
                        "%s is not in the lake, so it has no rows to trace.",
                        name)
                    .withHint(
                        ephemeral
                            ? "It is ephemeral. Trace a model that reads it."
                            : "Run `weir build` first.")
                    .toException());
  }

  private void select(RelationName name, String where) {
    // Its errors are about the user's own words, and come before any work.
    String rows =
        session().asQuery("select * from %s where %s".formatted(name.sql(), Sql.enclosed(where)));
    if (session().count(rows) == 0) {
      throw Problem.of(
              ErrorCode.NOTHING_SELECTED,
              "%s has no row%s.",
              name,
              condition == null ? "s" : " where " + where)
          .withHint("See its rows with: weir sql \"from " + name + "\"")
          .toException();
    }
    tracer.select(name, where);
  }

  public EmbeddedSession session() {
    return inspection.session();
  }

  /**
   * @param sample how many rows of each stage to give
   */
  public TraceReport report(int sample) {
    Keys keys = new Keys(makings, relations);
    List<TraceReport.Stage> stages = new ArrayList<>();
    for (RelationName name : relations) {
      String rows = tracer.rows(name).orElseThrow();
      long count = session().count(rows);
      Optional<Tracer.Findings> found = Optional.ofNullable(findings.get(name));
      stages.add(
          new TraceReport.Stage(
              name.toString(),
              found.isEmpty()
                  ? TableLineage.Kind.SOURCE
                  : lake.findTable(name).isPresent()
                      ? TableLineage.Kind.TABLE
                      : TableLineage.Kind.VIEW,
              count,
              steps(name).entrySet().stream()
                  .map(
                      step -> new TraceReport.Step(step.getKey(), session().count(step.getValue())))
                  .toList(),
              keys.aggregatedAway(name, count, tracer, session()),
              found.isEmpty() && count > 0 ? files(name, rows, count) : List.of(),
              found.map(Tracer.Findings::widenings).orElse(List.of()),
              count == 0 ? List.of() : gaps(name),
              session().rows(rows, sample)));
    }
    Accuracy accuracy =
        stages.stream().anyMatch(stage -> !stage.incomplete().isEmpty())
            ? Accuracy.INCOMPLETE
            : stages.stream().anyMatch(stage -> !stage.superset().isEmpty())
                ? Accuracy.SUPERSET
                : Accuracy.EXACT;
    return new TraceReport(relations.get(0).toString(), condition, accuracy, stages);
  }

  /** A query of the traced rows of a table, or of a step such as {@code orders.paid}. */
  public String rows(String stage) {
    Map<String, String> steps = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (RelationName name : relations) {
      steps(name)
          .forEach(
              (step, rows) ->
                  Stream.of("", name.name() + ".", name + ".")
                      .forEach(prefix -> steps.putIfAbsent(prefix + step, rows)));
    }
    List<String> tables = relations.stream().map(RelationName::toString).toList();
    return names
        .find(stage)
        .filter(relations::contains)
        .flatMap(tracer::rows)
        .or(() -> Optional.ofNullable(steps.get(stage)))
        .orElseThrow(
            () ->
                Problem.of(ErrorCode.INVALID_ARGUMENT, "The trace has no stage '%s'.", stage)
                    .withHint("Its tables are " + String.join(", ", tables) + ".")
                    .toException());
  }

  /** An ephemeral model is a step of each query that reads it, under its own name. */
  private Map<String, String> steps(RelationName name) {
    String prefix = RelationObject.CTE_PREFIX;
    Map<String, String> steps = new LinkedHashMap<>();
    Optional.ofNullable(findings.get(name))
        .ifPresent(
            found ->
                found
                    .steps()
                    .forEach(
                        (step, rows) ->
                            steps.put(
                                step.startsWith(prefix) ? step.substring(prefix.length()) : step,
                                rows)));
    return steps;
  }

  private List<String> gaps(RelationName name) {
    Tracer.Findings found = findings.get(name);
    if (found == null) {
      return List.of();
    }
    List<String> gaps = new ArrayList<>();
    QueryLineage lineage = makings.query(name).orElseThrow().lineage();
    Stream.concat(
            Stream.of(lineage.unknown()), lineage.columns().stream().map(ColumnLineage::unknown))
        .filter(Objects::nonNull)
        .findFirst()
        .ifPresent(gaps::add);
    if (makings.reads(name).contains(name)) {
      gaps.add("it reads its own earlier rows");
    }
    List<RelationName> changed = makings.changedInputs(name);
    if (!changed.isEmpty() && !makings.keepsOldRows(name)) {
      gaps.add(changed.get(0) + " has changed since it was built");
    }
    List<String> otherwise = makings.madeOtherwise(name);
    if (!otherwise.isEmpty()) {
      gaps.add(
          "the trace follows a full refresh, and its last run made %s from other columns"
              .formatted(String.join(", ", otherwise)));
    }
    if (found.changed() > 0) {
      gaps.add(
          "for %d of its rows %s, so the present rows of the same key are shown"
              .formatted(found.changed(), cause(name, "the inputs have changed")));
    }
    if (found.lost() > 0) {
      gaps.add(
          "for %d of its rows %s"
              .formatted(
                  found.lost(), cause(name, "the inputs no longer have what they were made from")));
    }
    return gaps;
  }

  /** Why a table's query does not give some stored rows. Only what can be the cause is named. */
  private String cause(RelationName name, String ofInputs) {
    if (!makings.changedInputs(name).isEmpty()) {
      return ofInputs;
    }
    if (!makings.keepsOldRows(name)) {
      return makings.hasHook(name)
          ? "its query now gives others, so a hook or a statement may have written them"
          : "its query now gives others, as after a tie, a sample or a statement that wrote to it";
    }
    if (!makings.madeOtherwise(name).isEmpty()) {
      return "a full refresh gives others";
    }
    return makings.ranOtherSql(name)
        ? ofInputs + ", or its incremental SQL computes otherwise than a full refresh"
        : ofInputs;
  }

  private List<TraceReport.File> files(RelationName name, String rows, long count) {
    if (names.node(name).orElse(null) instanceof Seed seed) {
      Path directory = inspection.project().settings().directory();
      return List.of(new TraceReport.File(directory.relativize(seed.file()).toString(), count));
    }
    if (session().describe(rows).stream()
        .map(Column::name)
        .noneMatch(LoadMarks.SOURCE_FILE::equals)) {
      return List.of();
    }
    return session()
        .list(
            "select %s::varchar, count(*) from (%s) where %1$s is not null group by 1 order by 1"
                .formatted(LoadMarks.SOURCE_FILE, rows),
            row -> new TraceReport.File(row.text(0), row.number(1)));
  }

  @Override
  public void close() {
    inspection.close();
  }
}
