package dev.weir.load.files;

import dev.weir.base.PercentEscapes;
import dev.weir.load.rows.DeliveredNames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that folders such as {@code year=2026} give the files below them. */
public final class FolderColumns {
  private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";

  /** A folder's column, and the value that it has for all the rows below. */
  public record Value(String name, @Nullable String text) {}

  private FolderColumns() {}

  /** From the outermost folder inwards. */
  public static List<Value> of(SourceFile file) {
    List<Value> values = new ArrayList<>();
    for (String folder : file.folder().split("/", -1)) {
      int equals = folder.indexOf('=');
      String name =
          equals < 0
              ? ""
              : DeliveredNames.tidy(PercentEscapes.decoded(folder.substring(0, equals)));
      if (!name.isEmpty()) {
        String text = folder.substring(equals + 1);
        values.add(
            new Value(
                name,
                text.isEmpty() || text.equals(HIVE_NULL) ? null : PercentEscapes.decoded(text)));
      }
    }
    return values.stream().distinct().toList();
  }
}
