package dev.weir.ops.lineage;

import dev.weir.base.ErrorCode;
import dev.weir.base.PiiTag;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.ColumnName;
import dev.weir.engine.lineage.Edge;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.lake.PiiTags;
import dev.weir.lake.Relations;
import dev.weir.model.lineage.Lineage;
import dev.weir.model.lineage.ProjectLineage;
import dev.weir.model.lineage.TableLineage;
import dev.weir.ops.Inspection;
import dev.weir.ops.lineage.LineageReport.Field;
import dev.weir.ops.lineage.LineageReport.Input;
import dev.weir.ops.lineage.LineageReport.Link;
import dev.weir.ops.lineage.Links.Spot;
import dev.weir.run.Workspace;
import dev.weir.write.Companions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reports the lineage of a project and its lake. */
public final class Lineages {
  private final Lineage lineage;
  private final Relations lake;
  private final TableNames names;
  private final Links links;
  private final Tags tags;

  /** Whose SQL counts. */
  public enum Basis {
    /** That of the project's files, and the lake's for what the project does not define. */
    PROJECT,
    /** That which is stored with each relation. */
    LAKE
  }

  /**
   * @param subject a table or a column; null for every table
   * @param up how many links to follow upstream
   */
  public record Question(@Nullable String subject, int up, int down, Basis basis) {
    /** Every table, as the project defines it. */
    public static final Question ALL = new Question(null, 0, 0, Basis.PROJECT);
  }

  private Lineages(Inspection inspection, Basis basis) {
    this.lake = inspection.stage().base();
    this.lineage =
        basis == Basis.LAKE
            ? Lineage.ofLake(inspection.session(), lake)
            : ProjectLineage.of(
                inspection.project(), inspection.session(), lake, inspection::warehouse);
    this.names = new TableNames(inspection.project().manifest(), lineage.names());
    this.links = new Links(lineage);
    this.tags = new Tags(lineage, this::ownTags);
  }

  public static LineageReport report(Workspace workspace, Question question) {
    try (Inspection inspection = new Inspection(workspace)) {
      return report(inspection, question);
    }
  }

  /** The same of a project that has been parsed already. */
  public static LineageReport report(Inspection inspection, Question question) {
    Lineages lineages = new Lineages(inspection, question.basis());
    return question.subject() == null
        ? lineages.whole()
        : lineages.around(lineages.find(question.subject()), question);
  }

  private LineageReport whole() {
    Set<RelationName> companions = new HashSet<>();
    lake.names().forEach(name -> companions.addAll(Companions.of(name)));
    List<LineageReport.Table> tables =
        lineage.names().stream()
            .filter(name -> names.node(name).isPresent() || !companions.contains(name))
            .map(name -> lineage.find(name).orElseThrow())
            .map(table -> table(table, table.query().columns()))
            .toList();
    return new LineageReport(null, tables, List.of(), List.of(), List.of(), List.of());
  }

  private LineageReport around(Spot subject, Question question) {
    LineageReport.Place place = links.place(subject);
    List<Link> upstream = links.upstream(subject, question.up());
    List<Link> downstream = links.downstream(subject, question.down());
    SortedMap<RelationName, SortedSet<ColumnName>> reached = new TreeMap<>();
    for (Spot spot : links.reached()) {
      SortedSet<ColumnName> columns =
          reached.computeIfAbsent(spot.table(), unused -> new TreeSet<>());
      columns.addAll(Stream.ofNullable(spot.column()).toList());
    }
    List<LineageReport.Table> tables = new ArrayList<>();
    reached.forEach(
        (name, columns) ->
            lineage
                .find(name)
                .ifPresent(
                    found ->
                        tables.add(
                            table(
                                found,
                                subject.column() == null
                                    ? found.query().columns()
                                    : columns.stream()
                                        .flatMap(column -> lineage.find(column).stream())
                                        .toList()))));
    // These walks come last, so that the tables are only those of the direct links.
    boolean isColumn = subject.column() != null;
    return new LineageReport(
        place,
        tables,
        upstream,
        downstream,
        isColumn ? links.indirectUpstream(subject, question.up()) : List.of(),
        isColumn ? links.indirectDownstream(subject, question.down()) : List.of());
  }

  /** The longest name that is a table's wins, so a column's may have dots too. */
  private Spot find(String written) {
    for (int end = written.length(); end > 0; end = written.lastIndexOf('.', end - 1)) {
      Optional<RelationName> table = names.find(written.substring(0, end));
      if (table.isPresent()) {
        return end == written.length()
            ? Spot.of(table.get())
            : column(table.get(), Sql.unquoted(written.substring(end + 1)));
      }
    }
    throw names.missing(written);
  }

  private Spot column(RelationName table, String name) {
    QueryLineage query = lineage.find(table).orElseThrow().query();
    List<String> all = query.columns().stream().map(ColumnLineage::name).toList();
    return query
        .column(name)
        .map(column -> Spot.of(new ColumnName(table, column.name())))
        .orElseThrow(
            () ->
                Problem.of(ErrorCode.INVALID_ARGUMENT, "%s has no column '%s'.", table, name)
                    .withHint("Its columns are " + String.join(", ", all) + ".")
                    .suggesting(name, all)
                    .toException());
  }

  private LineageReport.Table table(TableLineage table, List<ColumnLineage> columns) {
    List<Field> fields = new ArrayList<>();
    for (ColumnLineage column : columns) {
      fields.add(
          new Field(
              column.name(),
              inputs(column.sources()),
              tags.of(new ColumnName(table.name(), column.name())),
              column.unknown()));
    }
    return new LineageReport.Table(
        table.name().toString(),
        table.kind(),
        table.query().relations().stream().map(RelationName::toString).toList(),
        fields,
        inputs(table.query().rows()),
        table.query().unknown());
  }

  private static List<Input> inputs(SortedSet<Edge> edges) {
    return Edge.byColumn(edges).entrySet().stream()
        .map(
            input ->
                new Input(
                    input.getKey().relation().toString(), input.getKey().name(), input.getValue()))
        .toList();
  }

  private List<PiiTag> ownTags(RelationName name) {
    return Stream.concat(
            names.node(name).stream().flatMap(node -> node.pii().tags().stream()),
            lake.find(name).stream().flatMap(relation -> PiiTags.of(relation).stream()))
        .toList();
  }
}
