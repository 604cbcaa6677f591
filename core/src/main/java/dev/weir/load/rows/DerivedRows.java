package dev.weir.load.rows;

import dev.weir.engine.Session;
import dev.weir.engine.Storage.RowOrder;
import org.jspecify.annotations.Nullable;

/** A copy of what a costly query makes of the raw rows, for as long as those stay as they are. */
final class DerivedRows {
  private static final String VIEW = "__weir_derived";
  private static final String TABLE = "__weir_derived_held";

  private final Session session;
  private @Nullable String copied;
  private boolean isUnsettled;

  DerivedRows(Session session) {
    this.session = session;
  }

  /** A query of the same rows, in the place of any earlier one. */
  String inMemory(String query) {
    if (isUnsettled) {
      return query;
    }
    session.keep(TABLE, query);
    return show(TABLE, query);
  }

  /** The same, for rows whose types a file keeps. */
  String onDisk(String query) {
    return isUnsettled ? query : show(session.setAside(query, RowOrder.PREFERRED), query);
  }

  private String show(String copy, String query) {
    session.view(VIEW, "select * from " + copy);
    copied = query;
    return "select * from " + VIEW;
  }

  /** The raw rows are about to change, so whoever reads the copy gets the query's rows again. */
  void outdate() {
    if (copied != null) {
      session.view(VIEW, copied);
      copied = null;
    }
  }

  /** They may change unannounced from now on. */
  void giveUp() {
    outdate();
    isUnsettled = true;
  }
}
