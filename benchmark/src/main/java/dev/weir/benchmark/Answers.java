package dev.weir.benchmark;

import java.io.IOException;
import java.math.BigInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compares what a contestant made with what it should have. */
public final class Answers {
  private static final String BETWEEN = " rows with hash ";

  private Answers() {}

  /**
   * A query for one text that changes with any value of any row, and not with their order.
   *
   * @param columns expressions, each of the same type wherever answers are compared
   * @param source what follows FROM
   */
  public static String fingerprint(String columns, String source) {
    // A row's hash alone is too simple a mix of its values' for a sum to keep them apart.
    return "select concat(count(*), '%s', coalesce(sum(hash(hash(%s))), 0)) from %s"
        .formatted(BETWEEN, columns, source);
  }

  /** The fingerprint of some rows, less some of them and with some others. */
  public static String changed(String all, String removed, String added) {
    return IntStream.range(0, 2)
        .mapToObj(
            part ->
                number(all, part)
                    .subtract(number(removed, part))
                    .add(number(added, part))
                    .toString())
        .collect(Collectors.joining(BETWEEN));
  }

  private static BigInteger number(String fingerprint, int part) {
    return new BigInteger(fingerprint.split(BETWEEN, -1)[part]);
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
