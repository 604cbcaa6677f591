package dev.weir.load.source;

import dev.weir.engine.Session;
import dev.weir.engine.Storage.RowOrder;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Runs a join or a grouping for one share of its keys at a time, so that it takes the same memory
 * for a large source as for a small one.
 */
public record Slices(Session session, int count) {
  private static final long ROWS_A_SLICE = 1 << 20;

  /** Each slice reads all the keys, so beyond this many the slices grow instead. */
  private static final int MOST_SLICES = 32;

  /** One share of the keys. */
  public record Slice(int number, int count) {
    /**
     * Those of a query's rows that belong here.
     *
     * @param key columns that have the same types in every query of the slice
     */
    public String of(String rows, String key) {
      return "from (%s) where hash(%s) %% %d = %d".formatted(rows, key, count, number);
    }
  }

  public static Slices forRows(Session session, long rows) {
    return new Slices(session, (int) Math.min(MOST_SLICES, 1 + rows / ROWS_A_SLICE));
  }

  /** Runs a query for each slice, and gives a query of all their rows. */
  public String collect(Function<Slice, String> query) {
    return IntStream.range(0, count)
        .mapToObj(number -> query.apply(new Slice(number, count)))
        .map(rows -> "from " + session.setAside(rows, RowOrder.IRRELEVANT))
        .collect(Collectors.joining(" union all "));
  }
}
