package dev.weir.load.settle;

import dev.weir.base.Sql;
import dev.weir.load.files.FileMemory.Loaded;
import dev.weir.load.rows.RawTable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The columns that say where each stored row came from.
 *
 * @param deliveries the name of each, by its number
 * @param kept those of the {@link #COLUMNS} that the load's table has
 */
public record Bookkeeping(List<String> deliveries, Instant loadedAt, List<String> kept) {
  public static final String LOADED_AT = "_loaded_at";
  public static final String SOURCE_FILE = "_source_file";
  public static final List<String> COLUMNS = List.of(LOADED_AT, SOURCE_FILE);

  /** True for a row that its source marked as a deletion. It is never stored, so it has no time. */
  public static final String IS_DELETION = LOADED_AT + " is null";

  /** A query of the rows as they are stored: some of their columns, and these. */
  public String added(List<String> columns, String rows) {
    return "select %s, case when not %s then %s end as %s%s from (%s)"
        .formatted(
            Sql.identifiers(columns),
            RawTable.DELETION,
            time(loadedAt),
            LOADED_AT,
            kept.contains(SOURCE_FILE) ? ", " + sourceFile() : "",
            rows);
  }

  String time() {
    return time(loadedAt) + " as " + LOADED_AT;
  }

  String sourceFile() {
    return deliveries.stream()
        .map(Sql::literal)
        .collect(
            Collectors.joining(
                ", ", "([", "]::varchar[])[" + RawTable.DELIVERY + " + 1] as " + SOURCE_FILE));
  }

  /** A condition that is true for the stored rows of some deliveries. */
  public static String rowsOf(Collection<Loaded> stored) {
    if (stored.isEmpty()) {
      return "false";
    }
    return "%s in (%s) and (%s, %s) in (values %s)"
        .formatted(
            SOURCE_FILE,
            stored.stream()
                .map(each -> Sql.literal(each.sourceFile()))
                .collect(Collectors.joining(", ")),
            SOURCE_FILE,
            LOADED_AT,
            stored.stream()
                .map(each -> "(" + identity(each) + ")")
                .collect(Collectors.joining(", ")));
  }

  /** The values that a delivery's rows have for {@link #SOURCE_FILE} and {@link #LOADED_AT}. */
  static String identity(Loaded delivery) {
    return Sql.literal(delivery.sourceFile()) + ", " + time(delivery.loadedAt());
  }

  private static String time(Instant instant) {
    return "timestamptz " + Sql.literal(instant.truncatedTo(ChronoUnit.MICROS).toString());
  }
}
