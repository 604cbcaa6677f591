package dev.weir.load.guard;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch, as far as its sample shows.
 *
 * @param rows the size of the sample
 * @param distinct how many different values it has, or 0 in a history that did not count them
 * @param values the commonest values with their counts; all of them if they are few
 * @param shapes the commonest patterns of its texts, such as {@code A9} for A017
 * @param numbers null unless it has numbers other than zero
 * @param lengths null unless it has texts
 */
record ColumnSummary(
    Kind kind,
    long rows,
    long distinct,
    Map<Trait, Long> traits,
    Map<String, Long> values,
    Map<String, Long> shapes,
    @Nullable Numbers numbers,
    @Nullable Lengths lengths) {
  static final int MOST_VALUES = 60;

  /** A longer value is remembered by so much of its beginning. */
  static final int LONGEST_VALUE = 200;

  /** What the guards make of a column's type. */
  enum Kind {
    WHOLE,
    FRACTION,
    TEXT,
    TIME,
    OTHER;

    static Kind of(String type) {
      if (type.matches("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER")) {
        return WHOLE;
      }
      if (type.matches("DOUBLE|FLOAT|DECIMAL\\([\\d, ]+\\)")) {
        return FRACTION;
      }
      if (type.matches("DATE|TIMESTAMP[A-Z_ ]*")) {
        return TIME;
      }
      return type.equals("VARCHAR") ? TEXT : OTHER;
    }

    boolean isNumber() {
      return this == WHOLE || this == FRACTION;
    }
  }

  /**
   * The sizes of the numbers other than zero, each as the natural logarithm of its absolute value.
   *
   * @param low the size that a tenth of them are below
   * @param high the size that a tenth of them are above
   */
  record Numbers(
      long count, float mean, float deviation, float low, float high, Extremes extremes) {
    /** The logarithm of their deviation. */
    Odds.Reading width() {
      return new Odds.Reading(Math.log(deviation + 0.05), 1 / Math.sqrt((double) count));
    }

    /** In a unit that makes each size so much greater. */
    Numbers plus(float step) {
      UnaryOperator<List<Float>> moved = sizes -> sizes.stream().map(size -> size + step).toList();
      return new Numbers(
          count,
          mean + step,
          deviation,
          low + step,
          high + step,
          new Extremes(
              extremes.among, moved.apply(extremes.largest), moved.apply(extremes.smallest)));
    }

    /** The largest sizes for 1, and the smallest for -1. */
    List<Float> tail(int side) {
      return extremes.tail(side);
    }
  }

  /**
   * The few largest and smallest sizes, the most extreme first.
   *
   * @param among how many numbers were searched, which may be more than the sample has
   */
  record Extremes(long among, List<Float> largest, List<Float> smallest) {
    static final int MOST = 5;

    List<Float> tail(int side) {
      return side > 0 ? largest : smallest;
    }
  }

  /** The lengths of the texts. */
  record Lengths(long shortest, long longest, float mean, float deviation) {}

  /** Says only that every row has one value. */
  static ColumnSummary only(String value) {
    return new ColumnSummary(Kind.OTHER, 1, 1, Map.of(), Map.of(value, 1L), Map.of(), null, null);
  }

  long filled() {
    return rows - share(Trait.NULL).count();
  }

  Share share(Trait trait) {
    return new Share(traits.getOrDefault(trait, 0L), trait == Trait.NULL ? rows : filled());
  }

  /** The rows with one value, if it is listed. */
  Share share(String value) {
    return new Share(values.getOrDefault(value, 0L), filled());
  }

  ColumnSummary with(Numbers other) {
    return new ColumnSummary(kind, rows, distinct, traits, values, shapes, other, lengths);
  }

  /** The rows with a zero or a well-known placeholder. */
  long blanks() {
    return share(Trait.PLACEHOLDER).count() + share(Trait.ZERO).count();
  }

  /** The rows whose value an earlier row has too. */
  Share recurrences() {
    return new Share(filled() - distinct, filled());
  }

  /** Whether {@link #values} lists every value. */
  boolean isListed() {
    return !values.isEmpty() && distinct <= MOST_VALUES && total(values) == filled();
  }

  /** Whether the column has a few values that each come several times. */
  boolean isCategory() {
    return isListed() && values.size() <= filled() / 2;
  }

  /** The most rows that a value can have without being listed. */
  long mostUnlisted() {
    return isListed() ? 0 : values.size() < MOST_VALUES ? 1 : Collections.min(values.values());
  }

  /** Without the values that came once, unless most of them come in another batch too. */
  ColumnSummary withoutSingles(Set<String> recurring) {
    if (isCategory()
        || values.keySet().stream().filter(recurring::contains).count() * 2 >= values.size()) {
      return this;
    }
    Map<String, Long> common = new TreeMap<>(values);
    common.values().removeIf(count -> count < 2);
    return new ColumnSummary(kind, rows, distinct, traits, common, shapes, numbers, lengths);
  }

  /** The usual share of a column's rows whose values some batches list. */
  static double listedShare(List<ColumnSummary> batches) {
    return Odds.median(
        batches.stream()
            .filter(each -> each.filled() > 0)
            .mapToDouble(each -> (double) total(each.values) / each.filled()));
  }

  static long total(Map<String, Long> counts) {
    long total = 0;
    for (long count : counts.values()) {
      total += count;
    }
    return total;
  }
}
