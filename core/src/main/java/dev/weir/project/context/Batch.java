package dev.weir.project.context;

import java.time.Instant;

/**
 * One batch of a microbatch model: the rows from its start, and before its end.
 *
 * @param id dbt's {@code model.batch.id}, such as {@code 20260131}
 * @param index its place among the batches of this run, from 0
 */
public record Batch(String id, Instant start, Instant end, int index) {
  /**
   * The condition that a time lies in a window. A date is its midnight, a timestamp without a zone
   * is in UTC, and text is read as a time. The engine folds the choice away, and so still prunes.
   */
  public static String within(String time, Instant start, Instant end) {
    String test = "cast(%1$s as %2$s) >= %2$s '%3$s' and cast(%1$s as %2$s) < %2$s '%4$s'";
    return "case when typeof(%s) in ('VARCHAR', 'TIMESTAMP WITH TIME ZONE') then %s else %s end"
        .formatted(
            time,
            test.formatted(time, "timestamptz", start, end),
            test.formatted(time, "timestamp", start, end));
  }
}
