package dev.weir.server.catalog;

import dev.weir.base.RelationName;
import dev.weir.lake.Writes;
import java.util.ArrayList;
import java.util.List;

/** Picks, of the commits that wrote a relation, those that changed its rows or columns. */
final class TableVersions {
  private static final int GROWTH = 8;

  private TableVersions() {}

  /** Newest first. Any number of commits that change nothing may lie between two versions. */
  static List<Writes.Entry> of(RelationName name, Writes writes, int limit) {
    for (int asked = limit + 1; ; asked *= GROWTH) {
      List<Writes.Entry> all = writes.of(name, asked);
      List<Writes.Entry> versions = new ArrayList<>();
      for (int index = 0; index < all.size() && versions.size() < limit; index++) {
        boolean isFirst =
            index + 1 < all.size()
                ? !all.get(index).dataVersion().equals(all.get(index + 1).dataVersion())
                : all.size() < asked;
        if (isFirst) {
          versions.add(all.get(index));
        }
      }
      if (versions.size() == limit || all.size() < asked) {
        return versions;
      }
    }
  }
}
