package dev.weir.server.console.view;

import java.util.List;

/** The addresses that the catalog's pages have both on a server and on disk. */
public sealed interface Links permits ServedLinks, FileLinks {
  List<Section> sections();

  String of(Section section);

  String asset(String name);

  String table(String key);

  /** The page that has a table's lineage. */
  String lineage(String key);

  /** The page that has a column's lineage. */
  String column(String key, String column);

  /** The graph around a table. */
  String around(String key);

  /** The graph inside a group. */
  String group(String key);
}
