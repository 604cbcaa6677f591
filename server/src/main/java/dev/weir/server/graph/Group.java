package dev.weir.server.graph;

import dev.weir.base.Digest;
import dev.weir.server.catalog.TableEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The tables of a folder, or a run of them by name where the folder has too many for one diagram.
 *
 * @param key safe in an address and in a file's name
 */
public record Group(String key, String label, List<TableEntry> tables) {
  static final int MOST_TABLES = 60;
  private static final int MOST_GROUPS = 60;
  private static final int KEY_LENGTH = 12;

  /** Folders are merged into those above them until the groups are few. */
  public static List<Group> of(List<TableEntry> tables) {
    int depth = tables.stream().mapToInt(table -> path(table).length).max().orElse(0);
    List<Group> groups = atDepth(tables, depth);
    while (groups.size() > MOST_GROUPS && depth > 0) {
      groups = atDepth(tables, --depth);
    }
    return groups;
  }

  private static List<Group> atDepth(List<TableEntry> tables, int depth) {
    SortedMap<String, List<TableEntry>> folders = new TreeMap<>();
    for (TableEntry table : tables) {
      String[] path = path(table);
      String folder = String.join("/", Arrays.copyOf(path, Math.min(depth, path.length)));
      folders.computeIfAbsent(folder, unused -> new ArrayList<>()).add(table);
    }
    List<Group> groups = new ArrayList<>();
    folders.forEach((folder, members) -> groups.addAll(split(folder, members)));
    return groups;
  }

  private static List<Group> split(String folder, List<TableEntry> members) {
    members.sort(Comparator.comparing(TableEntry::folder).thenComparing(TableEntry::name));
    int parts = (members.size() + MOST_TABLES - 1) / MOST_TABLES;
    List<Group> groups = new ArrayList<>();
    for (int part = 0; part < parts; part++) {
      List<TableEntry> own =
          members.subList(members.size() * part / parts, members.size() * (part + 1) / parts);
      String name = folder.isEmpty() ? "project" : folder;
      groups.add(
          new Group(
              Digest.of(List.of(folder, Integer.toString(part))).substring(0, KEY_LENGTH),
              parts == 1 ? name : "%s (%d of %d)".formatted(name, part + 1, parts),
              List.copyOf(own)));
    }
    return groups;
  }

  private static String[] path(TableEntry table) {
    return table.folder().split("/", -1);
  }
}
