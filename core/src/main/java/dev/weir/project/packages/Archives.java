package dev.weir.project.packages;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.settings.PackageSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Unpacks a package's .tar.gz. No link is ever made, so nothing can be written through one. */
final class Archives {
  private static final long MOST_BYTES = 2L << 30;
  private static final int MOST_ENTRIES = 200_000;

  private Archives() {}

  /** Unpacks into a new folder below the scratch folder, and gives the package's top. */
  static Path unpack(InputStream body, Path scratch, Address address) throws IOException {
    Path top = Files.createTempDirectory(scratch, "archive").resolve("files");
    Files.createDirectory(top);
    Map<Path, Path> links = new LinkedHashMap<>();
    long bytes = 0;
    int entries = 0;
    try (InputStream inflated = new GZIPInputStream(body);
        TarArchiveInputStream archive = new TarArchiveInputStream(inflated, "UTF-8")) {
      for (TarArchiveEntry entry = archive.getNextEntry();
          entry != null;
          entry = archive.getNextEntry()) {
        bytes += entry.getRealSize();
        entries++;
        if (bytes > MOST_BYTES || entries > MOST_ENTRIES) {
          throw Problem.of(
                  ErrorCode.LIMIT_EXCEEDED, "%s unpacks to over 2 GB or 200,000 files.", address)
              .toException();
        }
        Path path = top.resolve(entry.getName()).normalize();
        if (!path.startsWith(top)) {
          throw Problem.of(
                  ErrorCode.INVALID_DATA,
                  "%s has an entry outside its own folder: %s",
                  address,
                  entry.getName())
              .toException();
        }
        if (entry.isSymbolicLink()) {
          links.put(path, path.resolveSibling(entry.getLinkName()).normalize());
        } else if (entry.isLink()) {
          links.put(path, top.resolve(entry.getLinkName()).normalize());
        } else if (entry.isFile()) {
          Files.createDirectories(path.getParent());
          Files.copy(archive, path, StandardCopyOption.REPLACE_EXISTING);
        }
      }
      // Only the end of the stream has its checksum.
      inflated.skip(MOST_BYTES);
    }
    copyLinked(links, top);
    return packageIn(top);
  }

  /**
   * A link to a part of the archive becomes a copy. One to elsewhere, or above itself, is left out.
   */
  private static void copyLinked(Map<Path, Path> links, Path top) throws IOException {
    Map<Path, Path> copies = new LinkedHashMap<>();
    for (Map.Entry<Path, Path> link : links.entrySet()) {
      Path target = link.getValue();
      if (target.startsWith(top) && !link.getKey().startsWith(target) && Files.exists(target)) {
        try (Stream<Path> files = Files.walk(target)) {
          files
              .filter(Files::isRegularFile)
              .forEach(file -> copies.put(link.getKey().resolve(target.relativize(file)), file));
        }
      }
      if (copies.size() > MOST_ENTRIES) {
        throw new IOException("its links lead to too many files");
      }
    }
    for (Map.Entry<Path, Path> copy : copies.entrySet()) {
      Files.createDirectories(copy.getKey().getParent());
      Files.deleteIfExists(copy.getKey());
      Files.createLink(copy.getKey(), copy.getValue());
    }
  }

  private static Path packageIn(Path top) throws IOException {
    if (Files.exists(top.resolve(PackageSettings.FILE))) {
      return top;
    }
    try (Stream<Path> children = Files.list(top)) {
      List<Path> folders = children.filter(Files::isDirectory).toList();
      return folders.size() == 1 ? folders.get(0) : top;
    }
  }
}
