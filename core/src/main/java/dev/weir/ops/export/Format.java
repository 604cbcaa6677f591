package dev.weir.ops.export;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The kinds of file that an export writes. */
public enum Format {
  CSV("csv"),
  PARQUET("parquet"),
  EXCEL("xlsx"),
  DUCKDB("duckdb|ddb|db"),
  JSON("json"),
  ARROW("arrows");

  private final String endings;

  Format(String endings) {
    this.endings = endings;
  }

  public static List<String> words() {
    return Arrays.stream(values()).map(Format::word).toList();
  }

  /** The format that a word names: its own, or one of its endings. */
  public static Optional<Format> named(String word) {
    return Arrays.stream(values())
        .filter(format -> word.equalsIgnoreCase(format.word()))
        .findFirst()
        .or(() -> ofEnding(word));
  }

  /** The format that a file's name tells. */
  static Optional<Format> of(Path file) {
    String name = String.valueOf(file.getFileName());
    int dot = name.lastIndexOf('.');
    return dot < 0 ? Optional.empty() : ofEnding(name.substring(dot + 1));
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static Optional<Format> ofEnding(String ending) {
    return Arrays.stream(values())
        .filter(format -> ending.toLowerCase(Locale.ROOT).matches(format.endings))
        .findFirst();
  }
}
