package dev.weir.server.catalog;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds the entries that have every word of a query somewhere. Immutable. */
public final class Search {
  private final List<Indexed> entries;

  /**
   * An entry that was found.
   *
   * @param columns those whose name or description has a word that the entry's own name lacks
   */
  public record Hit(TableEntry table, List<String> columns) {}

  private record Indexed(TableEntry table, String name, String text) {}

  public Search(Catalog catalog) {
    entries =
        catalog.entries().stream()
            .map(table -> new Indexed(table, fold(table.name()), text(table)))
            .sorted(Comparator.comparing(Indexed::name))
            .toList();
  }

  /** All by which an entry can be found, in lower case. */
  public static String text(TableEntry table) {
    Stream<String> own =
        Stream.of(table.name(), table.key(), table.kind(), table.folder(), table.description());
    Stream<String> columns = table.columns().stream().map(Search::text);
    return fold(
        String.join(
            " ",
            Stream.of(own, Stream.ofNullable(table.owner()), table.tags().stream(), columns)
                .flatMap(words -> words)
                .toList()));
  }

  /** Only the names of an entry and of its columns, in lower case. */
  public static String names(TableEntry table) {
    return fold(
        table.key()
            + " "
            + String.join(" ", table.columns().stream().map(TableEntry.Field::name).toList()));
  }

  private static String text(TableEntry.Field column) {
    return column.name()
        + " "
        + column.description()
        + (column.personal() == null ? "" : " personal");
  }

  /** Those that are named so come first, then those with the words in their names. */
  public List<Hit> find(String query) {
    String whole = fold(query).strip();
    List<String> words = Stream.of(whole.split("\\s+", -1)).distinct().toList();
    return entries.stream()
        .filter(entry -> words.stream().allMatch(entry.text()::contains))
        .sorted(
            Comparator.comparing((Indexed entry) -> !entry.name().equals(whole))
                .thenComparing(entry -> !words.stream().allMatch(entry.name()::contains)))
        .map(entry -> new Hit(entry.table(), columns(entry, words)))
        .toList();
  }

  private static List<String> columns(Indexed entry, List<String> words) {
    List<String> lacking = words.stream().filter(word -> !entry.name().contains(word)).toList();
    if (lacking.isEmpty()) {
      return List.of();
    }
    return entry.table().columns().stream()
        .filter(column -> lacking.stream().anyMatch(fold(text(column))::contains))
        .map(TableEntry.Field::name)
        .toList();
  }

  private static String fold(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
