package dev.weir.lake.warehouse;

import dev.weir.base.Folders;
import dev.weir.lake.disk.DiskSync;
import dev.weir.lake.disk.Storage;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** This machine's disks, without Hadoop. */
final class LocalVolume implements Volume {
  @Override
  public String real(String location) {
    Path path = Locations.path(location);
    return Storage.get("find", path, () -> Folders.real(path)).toString();
  }

  @Override
  public InputFile input(String location) {
    return org.apache.iceberg.Files.localInput(Locations.path(location).toFile());
  }

  @Override
  public OutputFile output(String location) {
    Path file = Locations.path(location);
    // Iceberg would make the folder too, but fails if another thread is making a part of it.
    Storage.run(
        "write", file, () -> Files.createDirectories(Objects.requireNonNull(file.getParent())));
    return org.apache.iceberg.Files.localOutput(file.toFile());
  }

  @Override
  public boolean exists(String file) {
    return !Files.notExists(Locations.path(file));
  }

  @Override
  public boolean hasFolder(String folder) {
    return exists(folder);
  }

  @Override
  public List<StoredFile> list(String folder) {
    Path top = Locations.path(folder);
    List<StoredFile> found = new ArrayList<>();
    SimpleFileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
            return visitFile(path, attributes);
          }

          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
            if (!path.equals(top) && (attributes.isRegularFile() || attributes.isDirectory())) {
              found.add(
                  new StoredFile(
                      path.toString(),
                      attributes.isDirectory(),
                      attributes.size(),
                      attributes.lastModifiedTime().toInstant()));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path path, IOException failure)
              throws IOException {
            if (failure instanceof NoSuchFileException) {
              return FileVisitResult.CONTINUE;
            }
            throw failure;
          }
        };
    Storage.run("list", top, () -> Files.walkFileTree(top, visitor));
    return found;
  }

  /** A folder that cannot be listed is somebody else's, or has just gone. */
  @Override
  public List<String> folders(String folder) {
    File[] children = Locations.path(folder).toFile().listFiles();
    return children == null
        ? List.of()
        : Arrays.stream(children)
            .filter(child -> Files.isDirectory(child.toPath(), LinkOption.NOFOLLOW_LINKS))
            .map(File::toString)
            .toList();
  }

  @Override
  public Path directoryFor(String folder) {
    Path directory = Locations.path(folder);
    return Storage.get("make the folder", directory, () -> Files.createDirectories(directory));
  }

  @Override
  public void place(Map<Path, String> files) {
    files.forEach(
        (file, location) -> {
          Path target = Locations.path(location);
          if (!target.equals(file)) {
            Storage.run(
                "write",
                target,
                () -> {
                  Files.createDirectories(target.getParent());
                  Files.move(file, target, StandardCopyOption.REPLACE_EXISTING);
                });
          }
        });
  }

  @Override
  public void sync(Collection<String> locations) {
    DiskSync.all(
        locations.stream()
            .map(Locations::path)
            .filter(path -> Files.isReadable(path) || !Files.isDirectory(path))
            .collect(Collectors.toSet()));
  }

  @Override
  public void delete(Collection<String> files) {
    for (String file : files) {
      Storage.run("delete", file, () -> Files.deleteIfExists(Locations.path(file)));
    }
  }

  @Override
  public void deleteIfEmpty(String folder) {
    Path path = Locations.path(folder);
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      path.toFile().delete();
    }
  }

  @Override
  public void discard(Collection<String> files, Collection<String> folders) {
    Stream.concat(files.stream(), folders.stream())
        .map(Locations::path)
        .forEach(LocalVolume::discard);
  }

  private static void discard(Path path) {
    File file = path.toFile();
    File[] children = Files.isSymbolicLink(path) ? null : file.listFiles();
    if (children != null) {
      Arrays.stream(children).map(File::toPath).forEach(LocalVolume::discard);
    }
    file.delete();
  }
}
