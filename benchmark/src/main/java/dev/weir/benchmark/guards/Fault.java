package dev.weir.benchmark.guards;

import java.util.List;

/** A kind of accident, in three sizes from the least to the greatest. */
enum Fault {
  SKIPPED_PERIOD("1, 2 or 3 periods skipped", 1, 2, 3),
  SENT_AGAIN("the last delivery again: half or all of it with the new rows, or alone", 0.5, 1, 2),
  REPEATS("10%, 50% or all of the rows twice", 0.1, 0.5, 1),
  UNIT("a column times 2.2, 0.01 or 1000", 2.2, 0.01, 1000),
  UNIT_IN_SOME_ROWS("3%, 10% or 30% of a column times 1000", 0.03, 0.1, 0.3),
  MISSING_CATEGORY("the rarest, middle or commonest steady category gone", 0, 0.5, 0.99),
  COLLAPSE("50%, 25% or 10% of the rows left", 0.5, 0.25, 0.1),
  SURGE("3, 5 or 10 times the rows", 3, 5, 10),
  NULLS("10%, 30% or all of a column null", 0.1, 0.3, 1),
  PLACEHOLDERS("10%, 30% or all of a column N/A or -999", 0.1, 0.3, 1),
  TEXT_SHAPE("30%, 60% or all of a column cut, padded, prefixed or in other case", 0.3, 0.6, 1),
  ENCODING("5%, 30% or all of a column garbled", 0.05, 0.3, 1),
  SWAPPED_COLUMNS("two columns swapped in half, 90% or all of the rows", 0.5, 0.9, 1);

  static final int SIZES = 3;

  private final String words;
  private final double small;
  private final double middle;
  private final double large;

  Fault(String words, double small, double middle, double large) {
    this.words = words;
    this.small = small;
    this.middle = middle;
    this.large = large;
  }

  String words() {
    return words;
  }

  double size(int rank) {
    return List.of(small, middle, large).get(rank);
  }
}
