package dev.weir.lake.backup;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.iceberg.io.InputFile;

/** The forms of a backup, each a sequence of named files. */
enum Packing {
  FOLDER,
  TAR,
  TAR_GZ,
  ZIP;

  /** Takes files, one after the other. */
  interface Sink extends Closeable {
    Contents.Checksum add(String name, InputFile file) throws IOException;
  }

  /** Hears each file of a backup. */
  @FunctionalInterface
  interface Visitor {
    void visit(String name, InputStream content) throws IOException;
  }

  static Packing of(Path place) {
    String name = place.toString().toLowerCase(Locale.ROOT);
    if (Files.isDirectory(place)) {
      return FOLDER;
    }
    if (name.endsWith(".tar.gz") || name.endsWith(".tgz")) {
      return TAR_GZ;
    }
    if (name.endsWith(".tar")) {
      return TAR;
    }
    return name.endsWith(".zip") ? ZIP : FOLDER;
  }

  Sink create(Path place) throws IOException {
    if (this == FOLDER) {
      return new FolderSink(place);
    }
    OutputStream file = new BufferedOutputStream(Files.newOutputStream(place));
    if (this == ZIP) {
      ZipArchiveOutputStream zip = new ZipArchiveOutputStream(file);
      // Most of the bytes are Parquet, which is compressed already.
      zip.setLevel(Deflater.BEST_SPEED);
      return new ArchiveSink<>(zip, Packing::zipEntry);
    }
    TarArchiveOutputStream tar =
        new TarArchiveOutputStream(this == TAR ? file : new GZIPOutputStream(file), "UTF-8");
    tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
    return new ArchiveSink<>(tar, Packing::tarEntry);
  }

  private static ZipArchiveEntry zipEntry(String name, long bytes) {
    ZipArchiveEntry entry = new ZipArchiveEntry(name);
    entry.setSize(bytes);
    return entry;
  }

  private static TarArchiveEntry tarEntry(String name, long bytes) {
    TarArchiveEntry entry = new TarArchiveEntry(name);
    entry.setSize(bytes);
    return entry;
  }

  void read(Path place, Visitor visitor) throws IOException {
    if (this == FOLDER) {
      readFolder(place.toRealPath(), visitor);
      return;
    }
    try (InputStream file = new BufferedInputStream(Files.newInputStream(place));
        ArchiveInputStream<?> archive =
            this == ZIP
                ? new ZipArchiveInputStream(file)
                : new TarArchiveInputStream(
                    this == TAR ? file : new GZIPInputStream(file), "UTF-8")) {
      for (ArchiveEntry entry = archive.getNextEntry();
          entry != null;
          entry = archive.getNextEntry()) {
        if (!entry.isDirectory()) {
          visitor.visit(entry.getName(), archive);
        }
      }
    }
  }

  private static void readFolder(Path folder, Visitor visitor) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).sorted().toList()) {
        try (InputStream content = Files.newInputStream(file)) {
          visitor.visit(folder.relativize(file).toString(), content);
        }
      }
    }
  }

  private record FolderSink(Path folder) implements Sink {
    @Override
    public Contents.Checksum add(String name, InputFile file) throws IOException {
      Path copy = folder.resolve(name);
      Files.createDirectories(copy.getParent());
      try (InputStream from = file.newStream();
          OutputStream to = Files.newOutputStream(copy)) {
        return Contents.Checksum.ofCopy(from, to);
      }
    }

    @Override
    public void close() {}
  }

  private record ArchiveSink<E extends ArchiveEntry>(
      ArchiveOutputStream<E> archive, BiFunction<String, Long, E> entries) implements Sink {
    @Override
    public Contents.Checksum add(String name, InputFile file) throws IOException {
      archive.putArchiveEntry(entries.apply(name, file.getLength()));
      try (InputStream from = file.newStream()) {
        Contents.Checksum checksum = Contents.Checksum.ofCopy(from, archive);
        archive.closeArchiveEntry();
        return checksum;
      }
    }

    @Override
    public void close() throws IOException {
      archive.close();
    }
  }
}
