package dev.weir.server.graph;

import dev.weir.base.Digest;
import dev.weir.server.catalog.TableEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The tables of a folder, or a run of them by name where folders do not help.
 *
 * @param key safe in an address and in a file's name
 * @param parts the smaller groups that it is drawn as; none if its tables are few enough
 */
public record Group(String key, String label, List<TableEntry> tables, List<Group> parts) {
  private static final int MOST_TABLES = 60;
  private static final int MOST_PARTS = 16;
  private static final int KEY_LENGTH = 12;

  /** The group of a whole project. */
  static Group of(List<TableEntry> tables) {
    return named(
        "project",
        tables.stream()
            .sorted(Comparator.comparing(TableEntry::folder).thenComparing(TableEntry::name))
            .toList(),
        "");
  }

  /** This group, and all groups inside it. */
  public Stream<Group> all() {
    return Stream.concat(Stream.of(this), parts.stream().flatMap(Group::all));
  }

  /** The groups from this one down to the one with a key; none if it is not inside this. */
  List<Group> pathTo(String wanted) {
    if (key.equals(wanted)) {
      return List.of(this);
    }
    return parts.stream()
        .map(part -> part.pathTo(wanted))
        .filter(path -> !path.isEmpty())
        .findFirst()
        .map(path -> Stream.concat(Stream.of(this), path.stream()).toList())
        .orElse(List.of());
  }

  private static Group named(String label, List<TableEntry> tables, String parent) {
    String key = Digest.of(List.of(parent, label)).substring(0, KEY_LENGTH);
    List<Group> parts = new ArrayList<>();
    if (tables.size() > MOST_TABLES) {
      split(tables).forEach((name, members) -> parts.add(named(name, members, key)));
    }
    return new Group(key, label, tables, List.copyOf(parts));
  }

  /** By the deepest folders of which there are several, and not too many. */
  private static SortedMap<String, List<TableEntry>> split(List<TableEntry> tables) {
    for (int depth = tables.stream().mapToInt(table -> path(table).length).max().orElse(0);
        depth > 0;
        depth--) {
      SortedMap<String, List<TableEntry>> folders = new TreeMap<>();
      for (TableEntry table : tables) {
        String[] path = path(table);
        String folder = String.join("/", Arrays.copyOf(path, Math.min(depth, path.length)));
        folders
            .computeIfAbsent(folder.isEmpty() ? "." : folder, unused -> new ArrayList<>())
            .add(table);
      }
      if (folders.size() > 1 && folders.size() <= MOST_PARTS) {
        return folders;
      }
    }
    return runs(tables);
  }

  private static SortedMap<String, List<TableEntry>> runs(List<TableEntry> tables) {
    int count = Math.min(MOST_PARTS, (tables.size() + MOST_TABLES - 1) / MOST_TABLES);
    boolean shareFolder = tables.get(0).folder().equals(tables.get(tables.size() - 1).folder());
    SortedMap<String, List<TableEntry>> runs = new TreeMap<>();
    for (int part = 0; part < count; part++) {
      List<TableEntry> own =
          tables.subList(tables.size() * part / count, tables.size() * (part + 1) / count);
      String first = (shareFolder ? "" : own.get(0).folder() + "/") + own.get(0).name();
      runs.computeIfAbsent(first + " …", unused -> new ArrayList<>()).addAll(own);
    }
    return runs;
  }

  private static String[] path(TableEntry table) {
    return table.folder().split("/", -1);
  }
}
