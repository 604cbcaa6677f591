package dev.weir.load.read;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Where a delimited file's table stands. Files of equal layout are read in one scan.
 *
 * @param headerLine the last line of the header
 * @param titleLines how many lines above the header were taken for a title
 * @param names one for each field of the header; a blank one heads no column
 * @param spaced whether a space follows each delimiter, and so is no part of a value
 */
record TextLayout(
    Dialect dialect, long headerLine, int titleLines, List<String> names, boolean spaced) {

  /** The same table, with so many empty columns to its left. */
  TextLayout withMargin(int columns) {
    List<String> all = new ArrayList<>(Collections.nCopies(columns, ""));
    all.addAll(names);
    return new TextLayout(dialect, headerLine, titleLines, all, spaced);
  }

  /** The number of fields that a row must have. */
  int namedWidth() {
    int width = names.size();
    while (width > 0 && names.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }
}
