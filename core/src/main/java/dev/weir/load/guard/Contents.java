package dev.weir.load.guard;

import static dev.weir.load.rows.RawTable.DELIVERY;

import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.load.guard.Batch.Content;
import dev.weir.load.rows.RawTable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Hashes the rows of deliveries. A large one is sampled by that hash, so that a row and its copies
 * are kept or left out together.
 */
final class Contents {
  /** The hashes that a batch keeps, if it has so many distinct rows. */
  static final int SKETCH = 128;

  private static final long HASHES = 1L << 40;
  private static final int SAMPLE = 4000;

  private Contents() {}

  /** By delivery, for those that have parts. */
  static Map<Integer, Content> of(Session session, Arrivals arrivals, List<Part> parts) {
    long[] rows = new long[arrivals.deliveries().size()];
    parts.forEach(part -> rows[part.delivery()] += part.rows());
    LoadDialect sql = session.loadDialect();
    List<Long> limits =
        Arrays.stream(rows).mapToObj(count -> HASHES / Math.max(1, count / SAMPLE)).toList();
    // The engine tests a constant limit while it reads.
    long highest = parts.stream().mapToLong(part -> limits.get(part.delivery())).max().orElse(0);
    String query =
        """
        select delivery, %s, sum(n - 1)::bigint, sum(n)::bigint
        from (
          select delivery, h, count(*) as n
          from (select %s as delivery, %s as h from (%s) where %s)
          where h < %d and h < %s group by 1, 2)
        group by 1"""
            .formatted(
                sql.least("h", SKETCH),
                DELIVERY,
                sql.upperBits(RawTable.HASH),
                arrivals.raw(),
                RawTable.among(parts.stream().map(Part::delivery).toList())
                    + " and not "
                    + RawTable.DELETION,
                highest,
                sql.item(limits.stream().map(String::valueOf).toList(), "BIGINT", "delivery"));
    return session
        .list(
            query,
            row ->
                Map.entry(
                    (int) row.number(0),
                    new Content(
                        Stream.of(row.text(1).split(" "))
                            .map(hash -> (long) Double.parseDouble(hash))
                            .toList(),
                        new Share(row.number(2), row.number(3)))))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
