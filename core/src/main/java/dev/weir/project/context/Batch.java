package dev.weir.project.context;

import dev.weir.base.EngineKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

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
  public static String within(String time, Instant start, Instant end, EngineKind engine) {
    String test = "cast(%1$s as %2$s) >= %2$s '%3$s' and cast(%1$s as %2$s) < %2$s '%4$s'";
    if (engine == EngineKind.SPARK) {
      return bySparkType(
          time,
          test.formatted(time, "timestamp_ltz", start, end),
          test.formatted(time, "timestamp_ntz", start, end));
    }
    return byType(
        time,
        test.formatted(padded(time), "timestamptz", start, end),
        test.formatted(time, "timestamptz", start, end),
        test.formatted(time, "timestamp", start, end));
  }

  /** The condition for the rows of some batches, which are in order, with neighbours joined. */
  public static String within(String time, List<Batch> batches, EngineKind engine) {
    List<String> spans = new ArrayList<>();
    Instant start = batches.get(0).start();
    Instant end = start;
    for (Batch batch : batches) {
      if (!batch.start().equals(end)) {
        spans.add(within(time, start, end, engine));
        start = batch.start();
      }
      end = batch.end();
    }
    spans.add(within(time, start, end, engine));
    return String.join(" or ", spans);
  }

  /** A time as the timestamp in UTC that {@link #within} takes it for. */
  public static String inUtc(String time, EngineKind engine) {
    if (engine == EngineKind.SPARK) {
      String local = "cast(cast(" + time + " as timestamp_ltz) as timestamp_ntz)";
      return bySparkType(
          time, "convert_timezone('UTC', " + local + ")", "cast(" + time + " as timestamp_ntz)");
    }
    String zoned = "make_timestamp(epoch_us(cast(%s as timestamptz)))";
    return byType(
        time,
        zoned.formatted(padded(time)),
        zoned.formatted(time),
        "cast(" + time + " as timestamp)");
  }

  private static String byType(String time, String text, String zoned, String other) {
    return "case when typeof(%1$s) = 'VARCHAR' then %2$s when typeof(%1$s) = 'TIMESTAMP WITH TIME ZONE' then %3$s else %4$s end"
        .formatted(time, text, zoned, other);
  }

  private static String bySparkType(String time, String zoned, String other) {
    return "case when typeof(%s) in ('string', 'timestamp') then %s else %s end"
        .formatted(time, zoned, other);
  }

  /** Text such as 2026-03 stands for the start of its month. */
  private static String padded(String time) {
    return "regexp_replace(cast(" + time + " as varchar), '^(\\d{4}-\\d\\d)$', '\\1-01')";
  }
}
