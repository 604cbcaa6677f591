package dev.weir.lake;

import dev.weir.base.RelationName;
import dev.weir.lake.iceberg.Kind;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog says a name stands for.
 *
 * @param file the metadata file
 * @param amends an earlier file from which this one differs only in its tags and past snapshots
 */
record Pointer(RelationName name, Kind kind, String file, @Nullable String amends) {
  Pointer(RelationName name, Kind kind, String file) {
    this(name, kind, file, null);
  }

  /** The file that this one stands for, which is the same after any amendment. */
  String original() {
    return amends == null ? file : amends;
  }

  /** Whether the other is this very row of the catalog, whose names do tell case apart. */
  boolean isSameRowAs(@Nullable Pointer other) {
    return other != null && name.sql().equals(other.name.sql());
  }

  /** Whether the other is the same row with the same values. */
  boolean isExactly(@Nullable Pointer other) {
    return other != null && isSameRowAs(other) && kind == other.kind && file.equals(other.file);
  }

  /** A text that is the same for names that are equal, by which Weir's own tables know them. */
  static String key(RelationName name) {
    return name.sql().toLowerCase(Locale.ROOT);
  }
}
