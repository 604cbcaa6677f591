package dev.weir.engine.duckdb.trace;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import java.util.ArrayList;
import java.util.List;

/** Temporary tables that are dropped together. */
final class Shelf implements AutoCloseable {
  /** How the name of each column begins that is a note on its row, and no part of it. */
  static final String NOTE = "weir_note_";

  private final Session session;
  private final String prefix;
  private final List<String> tables = new ArrayList<>();

  Shelf(Session session, String name) {
    this.session = session;
    this.prefix = "weir_trace_" + name + "_";
  }

  Session session() {
    return session;
  }

  /** Keeps a query's rows in their order, and gives the table's name. */
  String create(String query) {
    String table = prefix + tables.size();
    tables.add(table);
    session.execute(
        "create temp table %s as select * from %s".formatted(table, Sql.enclosed(query)));
    return table;
  }

  /** Keeps a query's rows, and its {@link #NOTE} columns beside them. */
  Held hold(String query) {
    Held held = new Held(this, create(query));
    List<String> notes =
        held.columns().stream().map(Column::name).filter(name -> name.startsWith(NOTE)).toList();
    if (!notes.isEmpty()) {
      tables.add(held.notes());
      session.execute(
          "create temp table %s as select rowid as id, %s from %s"
              .formatted(held.notes(), Sql.identifiers(notes), held.table()));
      notes.forEach(
          note -> session.execute("alter table " + held.table() + " drop column " + note));
    }
    return held;
  }

  /** The same rows, with none wanted yet. */
  Held share(Held held) {
    return new Held(this, held.table());
  }

  @Override
  public void close() {
    tables.forEach(table -> session.execute("drop table if exists temp." + table));
  }
}
