package dev.weir.project.loads;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.loads.TextOptions.DecimalMark;
import dev.weir.project.yaml.Yaml;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that a load reads.
 *
 * @param files a file, a folder or a glob, relative to the project unless it is absolute
 * @param format null if each file's name tells it
 */
public record FileOrigin(Setting files, @Nullable Format format, TextOptions text)
    implements Origin {
  private static final List<String> KEYS =
      List.of(
          "files",
          "format",
          "delimiter",
          "quote",
          "escape",
          "encoding",
          "skip",
          "nulls",
          "decimal",
          "date_format");
  private static final Set<String> OTHER_FORMATS =
      Set.of("json", "jsonl", "ndjson", "avro", "excel", "xlsx");

  /** The formats that a load reads. */
  public enum Format {
    CSV,
    TSV,
    PARQUET
  }

  static FileOrigin of(Yaml from) {
    from.allowOnly(KEYS);
    Setting files = Setting.of(from.require("files"));
    if (files.text().contains("://")) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "Loading from %s:// is not supported yet.",
              files.text().substring(0, files.text().indexOf("://")))
          .at(files.location())
          .withHint("Name files on this machine.")
          .toException();
    }
    String quote = from.find("quote").map(FileOrigin::mark).orElse("\"");
    TextOptions text =
        new TextOptions(
            from.find("encoding").map(FileOrigin::encoding).orElse(StandardCharsets.UTF_8),
            from.find("delimiter").map(FileOrigin::delimiter).orElse(null),
            quote,
            from.find("escape").map(FileOrigin::mark).orElse(quote),
            from.find("skip").map(FileOrigin::skip).orElse(null),
            from.get("nulls").oneOrMore().stream().map(FileOrigin::nullMarker).toList(),
            from.find("decimal").map(FileOrigin::decimal).orElse(null),
            from.get("date_format").oneOrMore().stream().map(Setting::of).toList(),
            TextOptions.EmptyRows.SKIPPED);
    return new FileOrigin(files, from.find("format").map(FileOrigin::format).orElse(null), text);
  }

  @Override
  public List<String> definition() {
    return Stream.concat(
            Stream.of(
                format,
                text.encoding(),
                text.delimiter(),
                text.quote(),
                text.escape(),
                text.skip(),
                text.nulls(),
                text.decimal()),
            text.dateFormats().stream().map(Setting::text))
        .map(String::valueOf)
        .toList();
  }

  private static Format format(Yaml value) {
    if (OTHER_FORMATS.contains(value.text().toLowerCase(Locale.ROOT))) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED, "The format '%s' is not supported yet.", value.text())
          .at(value.location())
          .withHint("The formats are csv, tsv and parquet.")
          .toException();
    }
    return value.choice(Format.class);
  }

  private static Charset encoding(Yaml value) {
    try {
      return Charset.forName(value.text().equalsIgnoreCase("latin-1") ? "latin1" : value.text());
    } catch (IllegalArgumentException unknown) {
      throw value.invalid("an encoding such as windows-1252 or utf-16").toException(unknown);
    }
  }

  private static String delimiter(Yaml value) {
    String text = value.text().equals("\\t") || value.text().equals("tab") ? "\t" : value.text();
    if (!TextOptions.canDelimit(text)) {
      throw value.invalid("one character other than a quote or a line break").toException();
    }
    return text;
  }

  private static String mark(Yaml value) {
    String text = value.text().equals("none") ? "" : value.text();
    if (!text.matches("\\p{Punct}?")) {
      throw value.invalid("one punctuation mark, or none").toException();
    }
    return text;
  }

  private static int skip(Yaml value) {
    long lines = value.wholeNumber();
    if (lines < 0 || lines > Integer.MAX_VALUE) {
      throw value.invalid("a number of lines").toException();
    }
    return (int) lines;
  }

  private static String nullMarker(Yaml value) {
    if (value.isNull()) {
      throw value
          .invalid("a list of texts")
          .withHint("Put the word in quotes, as in nulls: ['NULL'].")
          .toException();
    }
    return value.text();
  }

  private static DecimalMark decimal(Yaml value) {
    return switch (value.text()) {
      case ".", "point" -> DecimalMark.POINT;
      case ",", "comma" -> DecimalMark.COMMA;
      default -> throw value.invalid("'.' or ','").toException();
    };
  }
}
