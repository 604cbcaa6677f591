package dev.weir.load.settle;

import dev.weir.engine.Session;
import dev.weir.engine.Storage.RowOrder;
import java.util.function.LongSupplier;

/**
 * Finds the hashes that come more than once. Many are set aside and counted one range at a time,
 * which takes little memory, and is faster since each range's table fits the processor's cache.
 *
 * @param atOnce about how many hashes are counted together
 */
record RepeatedHashes(Session session, long atOnce) {
  /** Each range costs a scan of all hashes, so beyond this the ranges grow, until they spill. */
  private static final int MOST_RANGES = 32;

  RepeatedHashes(Session session) {
    this(session, 1 << 20);
  }

  /**
   * Makes a temporary table of them, with the one column {@code key}, and gives their number.
   *
   * @param hashes a query with that column
   * @param most gives no fewer than its rows
   */
  long into(String table, String hashes, LongSupplier most) {
    String repeated = "select key from %s group by key having count(*) > 1";
    String create = "create or replace temp table " + table + " as ";
    if (session.dialect().isDistributed() || most.getAsLong() <= atOnce) {
      session.keep(table, repeated.formatted("(" + hashes + ")"));
    } else {
      String file = session.setAside(hashes, RowOrder.IRRELEVANT);
      long ranges =
          Math.min(MOST_RANGES, session.number("select count(*) from " + file) / atOnce + 1);
      long width = Long.divideUnsigned(-1, ranges) + 1;
      for (long range = 0; range < ranges; range++) {
        String part =
            "%s where key between %s::ubigint and %s::ubigint"
                .formatted(
                    file,
                    Long.toUnsignedString(range * width),
                    Long.toUnsignedString(range + 1 == ranges ? -1 : (range + 1) * width - 1));
        session.execute(
            (range == 0 ? create : "insert into " + table + " ") + repeated.formatted(part));
      }
    }
    return session.number("select count(*) from " + table);
  }
}
