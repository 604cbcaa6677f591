package dev.weir.engine.duckdb.trace;

import dev.weir.engine.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows in a temporary table, of which some are wanted. They are told apart by {@code rowid}, which
 * no star shows, so the user's SQL means over the table what it meant over its source.
 */
final class Held {
  private final Shelf shelf;
  private final String table;
  private @Nullable String wanted;

  Held(Shelf shelf, String table) {
    this.shelf = shelf;
    this.table = table;
  }

  String table() {
    return table;
  }

  /** The table of the notes on each row, whose column {@code id} is the row's rowid. */
  String notes() {
    return table + "_notes";
  }

  List<Column> columns() {
    return shelf.session().describe("from " + table);
  }

  /** The same rows, with none wanted yet. */
  Held afresh() {
    return new Held(shelf, table);
  }

  void wantWhere(String condition) {
    String ids = "select rowid as id from %s where %s".formatted(table, condition);
    if (wanted == null) {
      wanted = shelf.create(ids);
    } else {
      shelf.session().execute("insert into " + wanted + " " + ids);
    }
  }

  void want(String ids) {
    wantWhere("rowid in (" + ids + ")");
  }

  void wantAll() {
    wantWhere("true");
  }

  /** A query of the rowids of the wanted rows, in which one may recur. */
  String wantedIds() {
    return wanted == null ? "select 0 as id where false" : "from " + wanted;
  }

  String wantedRows() {
    return "select * from %s where rowid in (%s) order by rowid".formatted(table, wantedIds());
  }

  /** The notes on the wanted rows, to stand after FROM. */
  String wantedNotes() {
    return "(from %s where id in (%s))".formatted(notes(), wantedIds());
  }

  long countWanted() {
    return shelf.session().number("select count(distinct id) from (" + wantedIds() + ")");
  }

  boolean isAllWanted() {
    return countWanted() == shelf.session().number("select count(*) from " + table);
  }
}
