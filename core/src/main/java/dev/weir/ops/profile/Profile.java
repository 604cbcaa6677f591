package dev.weir.ops.profile;

import dev.weir.ops.HeldLoad;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a table or a query holds.
 *
 * @param held the loads whose new rows are not in the figures, since the run that is read held them
 */
public record Profile(
    String source,
    long rows,
    List<Summary> columns,
    Correlations correlations,
    List<HeldLoad> held) {
  /**
   * One column.
   *
   * @param min null if it has no values, or a nested type
   * @param top the most frequent values, the commonest first
   * @param distribution null unless it has finite numbers, dates or timestamps
   * @param looksLike null unless its values look personal and no pii tag reaches it
   */
  public record Summary(
      String name,
      String type,
      long nulls,
      long distinct,
      @Nullable Value min,
      @Nullable Value max,
      List<Frequency> top,
      @Nullable Distribution distribution,
      @Nullable PersonalShape looksLike) {}

  /** A value, and how many rows have it. */
  public record Frequency(Value value, long rows) {}

  /**
   * How the finite values of a column lie.
   *
   * @param notFinite how many are NaN or infinite, and so left out
   * @param deviation the sample's standard deviation; null for times, and for a single value
   */
  public record Distribution(
      long notFinite,
      Value mean,
      @Nullable Value deviation,
      List<Quantile> quantiles,
      List<Bin> histogram,
      Outliers outliers) {}

  /** The value that so many percent of the others lie below. */
  public record Quantile(int percent, Value value) {}

  /** The rows from one value up to another, which only the last bin may include. */
  public record Bin(Value from, Value to, long rows) {}

  /**
   * The rows more than one and a half interquartile ranges outside the quartiles.
   *
   * @param farthest some of their values, the farthest from the median first
   */
  public record Outliers(long rows, List<Value> farthest) {}

  /**
   * Pearson's coefficient for each pair of numeric columns, over the rows where both are finite.
   *
   * @param matrix null where a column does not vary
   * @param leftOut the numeric columns past the limit
   */
  public record Correlations(
      List<String> columns, List<List<@Nullable Double>> matrix, List<String> leftOut) {
    /** A coefficient as it is shown. */
    public static String text(double coefficient) {
      return BigDecimal.valueOf(coefficient).setScale(2, RoundingMode.HALF_UP).toString();
    }
  }
}
