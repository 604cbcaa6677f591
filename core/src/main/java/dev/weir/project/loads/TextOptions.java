package dev.weir.project.loads;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How delimited text is written. What is null is worked out from each file.
 *
 * @param quote what encloses a field that holds a delimiter; empty if nothing does
 * @param escape what stands before a quote inside such a field
 * @param skip how many lines stand above the header
 * @param nulls the values that mean null, besides an empty field
 * @param decimal the mark between a number's whole part and its fraction
 * @param dateFormats in the form of the engine's {@code strptime}
 */
public record TextOptions(
    Charset encoding,
    @Nullable String delimiter,
    String quote,
    String escape,
    @Nullable Integer skip,
    List<String> nulls,
    @Nullable DecimalMark decimal,
    List<Setting> dateFormats,
    EmptyRows emptyRows) {
  /** What becomes of a row that has delimiters and no value. */
  public enum EmptyRows {
    SKIPPED,
    KEPT
  }

  /** The mark in 2.5 or in 2,5. */
  public enum DecimalMark {
    POINT,
    COMMA
  }

  public TextOptions {
    nulls = List.copyOf(nulls);
    dateFormats = List.copyOf(dateFormats);
  }

  /** Whether a text can stand between fields. */
  public static boolean canDelimit(String text) {
    return text.length() == 1 && "\"\r\n\0".indexOf(text.charAt(0)) < 0;
  }
}
