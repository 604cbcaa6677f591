package dev.weir.engine.duckdb.trace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.duckdb.tree.Syntax;
import dev.weir.engine.trace.Tracer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Copies each relation into a temporary table, where its rows have an identity. */
public final class DuckDbTracer implements Tracer {
  private final Session session;
  private final Syntax syntax;
  private final Shelf shelf;
  private final Map<RelationName, Held> relations = new HashMap<>();

  /** A session can have one tracer, whose tables go when the session closes. */
  public DuckDbTracer(Session session, Syntax syntax) {
    this.session = session;
    this.syntax = syntax;
    this.shelf = new Shelf(session, "relation");
  }

  @Override
  public void select(RelationName relation, String condition) {
    Held rows = held(relation);
    String id = Shelf.NOTE + "id";
    rows.want(
        "select %s from (select %s, rowid as %1$s from %s) as %s where %s"
            .formatted(
                id,
                columns(rows),
                rows.table(),
                Sql.identifier(relation.name()),
                Sql.enclosed(condition)));
  }

  @Override
  public Findings follow(RelationName relation, Making making) {
    try (Shelf work = new Shelf(session, "step")) {
      return best(work, held(relation), making)
          .conclude(step -> shown(shelf.hold(step.wantedRows()), "true"));
    }
  }

  /** A query that does not give the stored rows may only have broken a tie another way. */
  private Following best(Shelf work, Held stored, Making making) {
    JsonNode tree = syntax.parse(making.query());
    Following plain = new Following(work, syntax, making, this::held).attempt(stored, tree);
    if (plain.unexplained() == 0) {
      return plain;
    }
    Ties ties = new Ties(tree, plain.trail().ties());
    if (ties.reasons().isEmpty()) {
      return plain;
    }
    Making lenient = Ties.lenient(making, session.lineage(making.query(), making.inputs()));
    Following tied = new Following(work, syntax, lenient, this::held).attempt(stored, ties.query());
    ties.reasons().forEach(tied.trail()::widened);
    return tied.unexplained() < plain.unexplained() ? tied : plain;
  }

  @Override
  public Optional<String> rows(RelationName relation) {
    return Optional.ofNullable(relations.get(relation))
        .map(rows -> shown(rows, "rowid in (" + rows.wantedIds() + ")"));
  }

  private Held held(RelationName relation) {
    return relations.computeIfAbsent(
        relation,
        unused -> {
          List<String> names =
              session.describe("from " + relation.sql()).stream()
                  .map(
                      column ->
                          column.name().equalsIgnoreCase("rowid")
                              ? Nodes.USERS_ROWID
                              : column.name())
                  .toList();
          return new Held(
              shelf,
              shelf.create(
                  "from %s as stored(%s)".formatted(relation.sql(), Sql.identifiers(names))));
        });
  }

  private static String shown(Held rows, String condition) {
    return "select %s from %s as held where %s order by held.rowid"
        .formatted(columns(rows), rows.table(), condition);
  }

  private static String columns(Held rows) {
    boolean renamed = rows.columns().stream().map(Column::name).anyMatch(Nodes.USERS_ROWID::equals);
    return renamed ? "* rename (" + Nodes.USERS_ROWID + " as rowid)" : "*";
  }
}
