package dev.weir.benchmark;

import java.io.IOException;

/** Compares what a contestant made with what it should have. */
public final class Answers {
  private Answers() {}

  /**
   * A query for one text that changes with any value of any row, and not with their order.
   *
   * @param columns expressions, each of the same type wherever answers are compared
   * @param source what follows FROM
   */
  public static String fingerprint(String columns, String source) {
    // A row's hash alone is too simple a mix of its values' for a sum to keep them apart.
    return "select concat(count(*), ' rows with hash ', sum(hash(hash(%s)))) from %s"
        .formatted(columns, source);
  }

  /** The one value of a query over a project's lake, which must need no quotes in CSV. */
  public static String inLake(Program weir, String query) throws IOException, InterruptedException {
    return weir.run("sql", query, "--format", "csv").output().split("\n", 2)[1].strip();
  }

  public static void require(String contestant, String expected, String actual) {
    if (!actual.equals(expected)) {
      throw new IllegalStateException(
          "%s has the wrong answer: %s, and not %s.".formatted(contestant, actual, expected));
    }
  }
}
