package dev.weir.load.settle;

import static dev.weir.base.LoadMarks.LOADED_AT;
import static dev.weir.base.LoadMarks.SOURCE_FILE;

import dev.weir.base.LoadMarks;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.SqlDialect;
import dev.weir.load.files.FileMemory.Loaded;
import dev.weir.load.rows.RawTable;
import dev.weir.write.KeyedRows;
import dev.weir.write.Keying;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that say where each stored row came from.
 *
 * @param deliveries by their numbers
 * @param kept those of the {@link LoadMarks#COLUMNS} that the load's table has
 */
public record Bookkeeping(
    LoadDialect sql, List<Receipt> deliveries, Instant loadedAt, List<String> kept) {
  /** True for a row that its source marked as a deletion. It is never stored, so it has no time. */
  public static final String IS_DELETION = LOADED_AT + " is null";

  /**
   * A delivery as it first came.
   *
   * @param superseded whether a later delivery has had a version of each of its rows since
   * @param delimiter null unless it was delimited text
   * @param fields JSON that says how such a text was split, if that is known
   */
  public record Receipt(
      String name,
      Instant receivedAt,
      boolean superseded,
      @Nullable String delimiter,
      @Nullable String fields) {}

  /** A query of the rows as they are stored: some of their columns, and these. */
  public String added(List<String> columns, String rows, @Nullable Keying keying) {
    String arrival =
        keying != null && keying.scd().keepsVersions()
            ? ", %s * 18446744073709551616 + coalesce(%s, -1) as %s"
                .formatted(
                    sql.common().cast(RawTable.DELIVERY, "HUGEINT"),
                    RawTable.SEQUENCE,
                    KeyedRows.ARRIVAL)
            : "";
    return "select %s, case when not %s then %s end as %s%s from (%s)"
        .formatted(
            sql.identifiers(columns),
            RawTable.DELETION,
            sql.common().instant(loadedAt),
            LOADED_AT,
            (kept.contains(SOURCE_FILE) ? ", " + sourceFile() : "") + arrival,
            rows);
  }

  /** A condition for the raw rows of superseded deliveries, if there are any. */
  public Optional<String> superseded() {
    List<Integer> numbers =
        IntStream.range(0, deliveries.size())
            .filter(number -> deliveries.get(number).superseded())
            .boxed()
            .toList();
    return numbers.isEmpty() ? Optional.empty() : Optional.of(RawTable.among(numbers));
  }

  /** When a raw row's delivery first came. */
  String receivedAt() {
    return byDelivery(receipt -> sql.common().instant(receipt.receivedAt()), SqlDialect.INSTANT);
  }

  String sourceFile() {
    return byDelivery(receipt -> sql.literal(receipt.name()), SqlDialect.TEXT)
        + " as "
        + SOURCE_FILE;
  }

  /** An expression for something about a raw row's delivery. */
  String byDelivery(Function<Receipt, String> value, String type) {
    return sql.item(deliveries.stream().map(value).toList(), type, RawTable.DELIVERY);
  }

  /** A condition that is true for the stored rows of some deliveries. */
  public static String rowsOf(SqlDialect sql, Collection<Loaded> stored) {
    if (stored.isEmpty()) {
      return "false";
    }
    return "%s in (%s) and (%s, %s) in (select * from (values %s) as given(file, time))"
        .formatted(
            SOURCE_FILE,
            stored.stream()
                .map(each -> sql.literal(each.sourceFile()))
                .collect(Collectors.joining(", ")),
            SOURCE_FILE,
            LOADED_AT,
            stored.stream()
                .map(each -> "(" + identity(sql, each) + ")")
                .collect(Collectors.joining(", ")));
  }

  /**
   * The values that a delivery's rows have for {@link LoadMarks#SOURCE_FILE} and {@link
   * LoadMarks#LOADED_AT}.
   */
  static String identity(SqlDialect sql, Loaded delivery) {
    return sql.literal(delivery.sourceFile()) + ", " + sql.instant(delivery.loadedAt());
  }
}
