package dev.weir.load.read;

import dev.weir.load.source.Field;
import dev.weir.load.source.Spool;
import java.util.List;
import java.util.Set;

/**
 * The rows of a file that Java has read record by record, ready for the engine.
 *
 * @param rows a query that has the columns {@link #LINE} and {@link #REASON}
 * @param record an expression over the rows for their raw text
 * @param sparse the fields that some of the records lack
 */
record Parsed(String rows, long count, List<Field> fields, String record, Set<String> sparse) {
  static final String LINE = "record_line";
  static final String REASON = "record_reason";

  /** The rows of a spool whose first two columns are the line and the reason. */
  static String numbered(Spool spool) {
    return "select *, %s::bigint as %s, %s as %s from (%s)"
        .formatted(Spool.column(0), LINE, Spool.column(1), REASON, spool.query());
  }
}
