package dev.weir.load.read;

import dev.weir.base.Sql;
import dev.weir.load.files.Content;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A file, and the place of its rows in the raw table.
 *
 * @param slots one for each of the header's names
 */
public record FilePart(int delivery, Content content, Header header, List<Integer> slots) {
  FilePart with(Content unpackedAgain) {
    return new FilePart(delivery, unpackedAgain, header, slots);
  }

  /** Paths as a list for the engine, which takes every path for a glob. */
  static String paths(List<Path> paths) {
    return paths.stream()
        .map(path -> Sql.literal(path.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]")))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  /** In a scan of these parts' files, the number of a row's delivery. */
  static String deliveryOf(List<FilePart> parts) {
    return parts.stream()
        .map(part -> String.valueOf(part.delivery()))
        .collect(Collectors.joining(", ", "[", "][file_index::bigint + 1]"));
  }
}
