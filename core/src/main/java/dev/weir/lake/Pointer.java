package dev.weir.lake;

import dev.weir.base.RelationName;
import dev.weir.lake.iceberg.Kind;
import java.util.Locale;

/**
 * What the catalog says a name stands for.
 *
 * @param file the metadata file
 */
record Pointer(RelationName name, Kind kind, String file) {
  /** A text that is the same for names that are equal, by which Weir's own tables know them. */
  static String key(RelationName name) {
    return name.sql().toLowerCase(Locale.ROOT);
  }
}
