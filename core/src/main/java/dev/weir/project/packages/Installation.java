package dev.weir.project.packages;

import dev.weir.base.ErrorCode;
import dev.weir.base.Folders;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.settings.BareProject;
import dev.weir.project.settings.PackageSettings;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Replaces the installed packages, once all of the new ones are complete. The work is done inside
 * the packages' folder, so each move is a rename even where that folder is a mounted volume.
 */
final class Installation implements AutoCloseable {
  private final Path folder;
  private final Path scratch;
  private final boolean existed;

  Installation(BareProject project) throws IOException {
    folder = project.packagesDirectory();
    existed = Files.exists(folder);
    Files.createDirectories(folder);
    if (project.directory().toRealPath().startsWith(folder.toRealPath())) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "packages-install-path holds the project itself.")
          .at(Location.of(PackageSettings.FILE))
          .withHint("Give the packages a folder of their own, such as dbt_packages.")
          .toException();
    }
    scratch = Files.createTempDirectory(folder, ".installing");
  }

  Path scratch() {
    return scratch;
  }

  void replaceWith(List<Pinned> packages) throws IOException {
    Path fresh = Files.createDirectory(scratch.resolve("new"));
    Path old = Files.createDirectory(scratch.resolve("old"));
    for (Pinned each : packages) {
      each.content().placeAt(fresh.resolve(each.name()));
    }
    Map<Path, Path> moves = new LinkedHashMap<>();
    try (DirectoryStream<Path> present = Files.newDirectoryStream(folder)) {
      for (Path path : present) {
        // Whatever else lies here was not installed, and is not Weir's to delete.
        if (Files.isSymbolicLink(path) || Files.exists(path.resolve(PackageSettings.FILE))) {
          moves.put(path, old.resolve(path.getFileName()));
        }
      }
    }
    packages.forEach(each -> moves.put(fresh.resolve(each.name()), folder.resolve(each.name())));
    moveAllOrNone(moves);
  }

  private static void moveAllOrNone(Map<Path, Path> moves) throws IOException {
    Deque<Map.Entry<Path, Path>> done = new ArrayDeque<>();
    try {
      for (Map.Entry<Path, Path> move : moves.entrySet()) {
        Files.move(move.getKey(), move.getValue(), StandardCopyOption.ATOMIC_MOVE);
        done.push(move);
      }
    } catch (IOException failure) {
      for (Map.Entry<Path, Path> move : done) {
        Files.move(move.getValue(), move.getKey(), StandardCopyOption.ATOMIC_MOVE);
      }
      throw failure;
    }
  }

  @Override
  public void close() throws IOException {
    Folders.delete(scratch);
    try (Stream<Path> left = Files.list(folder)) {
      if (!existed && left.findAny().isEmpty()) {
        Files.delete(folder);
      }
    }
  }
}
