package dev.weir.load.read;

import dev.weir.load.source.Field;
import dev.weir.load.source.Spool;
import java.util.List;
import java.util.Set;

/**
 * The rows of a file that Java has read record by record, ready for the engine.
 *
 * @param rows a query that has the columns {@link #FILE}, {@link #LINE} and {@link #REASON}
 * @param file which of the files that share the query this is
 * @param record an expression over the rows for their raw text
 * @param sparse the fields that some of the records lack
 */
record Parsed(
    String rows, int file, long count, List<Field> fields, String record, Set<String> sparse) {
  static final String FILE = "record_file";
  static final String LINE = "record_line";
  static final String REASON = "record_reason";

  /** The rows of a spool whose first two columns are the line and the reason. */
  static String numbered(Spool spool) {
    return "select *, 0 as %s, %s::bigint as %s, %s as %s from (%s)"
        .formatted(FILE, Spool.column(0), LINE, Spool.column(1), REASON, spool.query());
  }
}
