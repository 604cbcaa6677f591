package dev.weir.load.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.load.rows.ColumnNames;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns that folders such as {@code year=2026} give the files below them. */
public final class FolderColumns {
  private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");

  /** A folder's column, and the value that it has for all the rows below. */
  public record Value(String name, @Nullable String text) {}

  private FolderColumns() {}

  /** From the outermost folder inwards. */
  public static List<Value> of(SourceFile file) {
    List<Value> values = new ArrayList<>();
    for (String folder : file.folder().split("/", -1)) {
      int equals = folder.indexOf('=');
      String name = equals < 0 ? "" : ColumnNames.tidy(unescaped(folder.substring(0, equals)));
      if (!name.isEmpty()) {
        String text = folder.substring(equals + 1);
        values.add(
            new Value(name, text.isEmpty() || text.equals(HIVE_NULL) ? null : unescaped(text)));
      }
    }
    return values.stream().distinct().toList();
  }

  /** Unlike in a URL, a plus and a percent sign that begins no escape stand for themselves. */
  private static String unescaped(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(
            escapes -> {
              String decoded = URLDecoder.decode(escapes.group(), UTF_8);
              return Matcher.quoteReplacement(
                  decoded.contains("\uFFFD") ? escapes.group() : decoded);
            });
  }
}
