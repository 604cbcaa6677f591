package dev.weir.load.read;

import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.REASON;

import dev.weir.engine.LoadDialect;
import dev.weir.load.rows.RawTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Adds the values of their folders to the rows of files. */
final class FolderValues {
  private FolderValues() {}

  /**
   * Puts the rows of files that have the same slots into the raw table. Where a file has a folder's
   * column itself, its value is kept, and a row is unreadable unless the two agree.
   */
  static void insert(RawTable raw, List<FilePart> parts, String query) {
    long bytes = parts.stream().mapToLong(part -> part.content().path().toFile().length()).sum();
    raw.insertInAnyOrder(added(raw, parts, query), bytes);
  }

  /** The query that {@link #insert} inserts. */
  static String added(RawTable raw, List<FilePart> parts, String query) {
    FilePart first = parts.get(0);
    if (first.folders().isEmpty()) {
      return query;
    }
    LoadDialect sql = raw.sql();
    StringBuilder added = new StringBuilder();
    StringJoiner reason = new StringJoiner(", ", "coalesce(", ")").add(REASON);
    for (int slot : new TreeSet<>(first.folders().keySet())) {
      String value = values(sql, parts, slot);
      if (first.slots().contains(slot)) {
        String name = Objects.requireNonNull(first.folders().get(slot)).name();
        reason.add(clash(sql, name, RawTable.slot(slot), raw.type(slot).orElseThrow(), value));
      } else {
        raw.expectText(slot);
        added.append(", ").append(value).append(" as ").append(RawTable.slot(slot));
      }
    }
    return "select %s%s from (%s)"
        .formatted(sql.replacing(Map.of(REASON, reason.toString())), added, query);
  }

  private static String values(LoadDialect sql, List<FilePart> parts, int slot) {
    int least = parts.stream().mapToInt(FilePart::delivery).min().orElseThrow();
    int most = parts.stream().mapToInt(FilePart::delivery).max().orElseThrow();
    List<String> texts = new ArrayList<>(Collections.nCopies(most - least + 1, "null"));
    for (FilePart part : parts) {
      String text = Objects.requireNonNull(part.folders().get(slot)).text();
      texts.set(part.delivery() - least, text == null ? "null" : sql.literal(text));
    }
    return sql.item(texts, RawTable.TEXT, DELIVERY + " - " + least);
  }

  /** 03 agrees with 3, and a value that has a type is compared in it. */
  private static String clash(
      LoadDialect sql, String name, String own, String type, String folder) {
    return """
        case when %1$s is not distinct from %2$s or %3$s = %4$s
          or trim(leading '0' from %1$s) = trim(leading '0' from %2$s) then null
        else %5$s || coalesce(%1$s, 'null') || ', and its folder says ' || coalesce(%2$s, 'null')
          || ' (from.folder_columns: false leaves folders out)' end"""
        .formatted(
            sql.printed(own, type),
            folder,
            sql.common().cast(own, type),
            sql.parsed(folder, type),
            sql.literal("column '" + name + "' is "));
  }
}
