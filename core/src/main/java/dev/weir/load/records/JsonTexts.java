package dev.weir.load.records;

import org.jspecify.annotations.Nullable;

/**
 * JSON texts that are to become rows. Those of several files can be looked at together, since each
 * query costs as much as thousands of texts.
 *
 * @param source a query of the texts and of any other columns, which must hold while the rows do
 * @param text the column of the texts. A row where it is null has no values and no reason.
 * @param order an expression by which the texts are in their order; null if they come in it
 * @param group an expression for the number of a text's group, from 0
 * @param groups how many there are. Each has its own columns.
 */
public record JsonTexts(
    String source, String text, @Nullable String order, String group, int groups) {
  public static final int SAMPLE_ROWS = 2048;

  /** The first texts, from which the keys of the others are guessed. */
  JsonTexts sample() {
    if (groups > 1) {
      return this;
    }
    String sorting = order == null ? "" : " order by " + order;
    return new JsonTexts(
        "from (%s)%s limit %d".formatted(source, sorting, SAMPLE_ROWS), text, order, group, groups);
  }
}
