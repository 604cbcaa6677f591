package dev.weir.model.lineage;

import dev.weir.base.EngineKind;
import dev.weir.base.Json;
import dev.weir.base.RelationName;
import dev.weir.engine.Session;
import dev.weir.engine.lineage.ColumnLineage;
import dev.weir.engine.lineage.ColumnName;
import dev.weir.engine.lineage.Edge;
import dev.weir.engine.lineage.QueryLineage;
import dev.weir.lake.Relation;
import dev.weir.lake.Stage;
import dev.weir.model.statement.Statements;
import dev.weir.write.StoredMasks;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The columns whose values a relation's templates have fetched, and so may have written into its
 * SQL as literals, or that its SQL may have read by way of a temporary table, a variable or a
 * macro, or that its hooks may have copied into it or its inputs. No lineage follows those. They
 * are kept in the relation's properties.
 *
 * @param statements those of the step that has made the relation
 */
public record TemplateReads(Statements statements, RelationName built) {
  private static final String PROPERTY = "pii.template-reads";

  /** A column named {@link ColumnLineage#ANY} stands for all of its relation. */
  public static List<ColumnName> of(Relation relation) {
    String stored = relation.properties().get(PROPERTY);
    return stored == null ? List.of() : List.of(Json.read(stored, ColumnName[].class));
  }

  /** For a relation that has been written whole. */
  public void replace() {
    store(List.of());
  }

  /** For one that keeps rows of earlier runs. */
  public void add() {
    statements.stage().find(built).map(TemplateReads::of).ifPresent(this::store);
  }

  /** For a reused one, which may lack the note. Its metadata is read only if there can be one. */
  public void confirm() {
    if (!statements.queries().isEmpty()) {
      add();
    }
  }

  private void store(List<ColumnName> earlier) {
    Stage stage = statements.stage();
    Relation relation = stage.find(built).orElse(null);
    if (relation == null) {
      return;
    }
    SortedSet<ColumnName> columns = new TreeSet<>(earlier);
    statements.queries().forEach(query -> columns.addAll(given(query)));
    Stream.concat(
            statements.queries().stream(), Stream.ofNullable(relation.provenance().compiledSql()))
        .flatMap(query -> readIndirectly(query).stream())
        .forEach(name -> columns.add(new ColumnName(name, ColumnLineage.ANY)));
    Set<RelationName> inputs = relation.provenance().inputs().keySet();
    if (statements.wrote().stream()
        .anyMatch(name -> name.equals(built) || inputs.contains(name) || mayName(relation, name))) {
      statements.read().stream()
          .filter(name -> !inputs.contains(name))
          .forEach(name -> columns.add(new ColumnName(name, ColumnLineage.ANY)));
    }
    columns.removeIf(column -> column.relation().equals(built));
    StoredMasks.set(stage, built, PROPERTY, columns.isEmpty() ? null : Json.write(columns));
  }

  /** A table that a pre-hook makes is not there yet when the query's inputs are taken. */
  private static boolean mayName(Relation relation, RelationName table) {
    String query = Objects.requireNonNullElse(relation.provenance().compiledSql(), "");
    return Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(table.name()) + "(?!\\w)")
        .matcher(query)
        .find();
  }

  private Set<RelationName> readIndirectly(String query) {
    Session session = statements.session();
    Set<RelationName> relations = new TreeSet<>(session.behindMacros(query));
    // A query that reads anything outside the lake is not repeatable.
    if (!statements.copied().isEmpty() && !session.analyse(query).repeatable()) {
      relations.addAll(statements.copied());
    }
    return relations;
  }

  private List<ColumnName> given(String query) {
    Session session = statements.session();
    QueryLineage lineage =
        new StoredLineage(session, statements.stage())
            .analysed(
                query,
                null,
                null,
                session.dialect().isDistributed() ? EngineKind.SPARK : EngineKind.DUCKDB)
            .lineage();
    if (lineage.unknown() != null
        || lineage.columns().stream().anyMatch(column -> column.unknown() != null)) {
      return session.analyse(query).relations().stream()
          .map(relation -> new ColumnName(relation, ColumnLineage.ANY))
          .toList();
    }
    return lineage.columns().stream()
        .flatMap(column -> column.sources().stream())
        .filter(source -> source.influence().carriesValue())
        .map(Edge::column)
        .toList();
  }
}
