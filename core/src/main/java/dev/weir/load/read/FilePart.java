package dev.weir.load.read;

import dev.weir.base.Sql;
import dev.weir.load.files.Content;
import dev.weir.load.files.FolderColumns;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A file, and the place of its rows in the raw table.
 *
 * @param slots one for each of the header's names
 * @param folders the values that the file's folders give, by slot
 */
public record FilePart(
    int delivery,
    Content content,
    Header header,
    List<Integer> slots,
    Map<Integer, FolderColumns.Value> folders) {
  /** A file whose folders give no columns. */
  public FilePart(int delivery, Content content, Header header, List<Integer> slots) {
    this(delivery, content, header, slots, Map.of());
  }

  FilePart with(Content unpackedAgain, Header readAgain) {
    return new FilePart(delivery, unpackedAgain, readAgain, slots, folders);
  }

  /** Some parts, in the groups that can each be read in one scan. */
  static Collection<List<FilePart>> alike(List<FilePart> parts) {
    return parts.stream()
        .collect(
            Collectors.groupingBy(
                part -> List.of(part.slots(), part.folders().keySet(), part.header().form()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }

  /** Paths as a list for the engine. */
  static String paths(List<Path> paths) {
    return paths.stream().map(Sql::path).collect(Collectors.joining(", ", "[", "]"));
  }

  /** In a scan of these parts' files, the number of a row's delivery. */
  static String deliveryOf(List<FilePart> parts) {
    return parts.stream()
        .map(part -> String.valueOf(part.delivery()))
        .collect(Collectors.joining(", ", "[", "][file_index::bigint + 1]"));
  }
}
