package dev.weir.load.read;

import static dev.weir.load.rows.RawTable.DELIVERY;
import static dev.weir.load.rows.RawTable.REASON;

import dev.weir.base.Sql;
import dev.weir.load.rows.RawTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
    FilePart first = parts.get(0);
    long bytes = parts.stream().mapToLong(part -> part.content().path().toFile().length()).sum();
    if (first.folders().isEmpty()) {
      raw.insertInAnyOrder(query, bytes);
      return;
    }
    StringBuilder added = new StringBuilder();
    StringJoiner reason = new StringJoiner(", ", "coalesce(", ")").add(REASON);
    for (int slot : new TreeSet<>(first.folders().keySet())) {
      String value = values(parts, slot);
      if (first.slots().contains(slot)) {
        String name = Objects.requireNonNull(first.folders().get(slot)).name();
        reason.add(clash(name, RawTable.slot(slot), raw.type(slot).orElseThrow(), value));
      } else {
        raw.expectText(slot);
        added.append(", ").append(value).append(" as ").append(RawTable.slot(slot));
      }
    }
    raw.insertInAnyOrder(
        "select * replace (%s as %s)%s from (%s)".formatted(reason, REASON, added, query), bytes);
  }

  private static String values(List<FilePart> parts, int slot) {
    int least = parts.stream().mapToInt(FilePart::delivery).min().orElseThrow();
    int most = parts.stream().mapToInt(FilePart::delivery).max().orElseThrow();
    List<String> texts = new ArrayList<>(Collections.nCopies(most - least + 1, "null"));
    for (FilePart part : parts) {
      String text = Objects.requireNonNull(part.folders().get(slot)).text();
      texts.set(part.delivery() - least, text == null ? "null" : Sql.literal(text));
    }
    return "([%s]::varchar[])[%s - %d + 1]".formatted(String.join(", ", texts), DELIVERY, least);
  }

  /** 03 agrees with 3, and a value that has a type is compared in it. */
  private static String clash(String name, String own, String type, String folder) {
    return """
        case when %1$s::varchar is not distinct from %2$s or %1$s::%3$s = try_cast(%2$s as %3$s)
            or ltrim(%1$s::varchar, '0') = ltrim(%2$s, '0') then null
          else concat(%4$s, coalesce(%1$s::varchar, 'null'), ', and its folder says ',
            coalesce(%2$s, 'null'), ' (from.folder_columns: false leaves folders out)') end"""
        .formatted(own, folder, type, Sql.literal("column '" + name + "' is "));
  }
}
