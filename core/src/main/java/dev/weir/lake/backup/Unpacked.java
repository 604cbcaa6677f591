package dev.weir.lake.backup;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.lake.tree.TreeFiles;
import dev.weir.lake.warehouse.Warehouse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A backup's files in a working folder, each checked against its checksum. */
record Unpacked(Path folder, Contents contents) {
  private static final int SHOWN = 5;

  static Unpacked of(Path backup, Path folder, Cancellation cancellation) {
    requireBackup(backup);
    Map<String, Contents.Checksum> found = new HashMap<>();
    try {
      Packing.of(backup)
          .read(
              backup,
              (name, content) -> {
                cancellation.check();
                Path file = folder.resolve(name).normalize();
                if (file.startsWith(folder) && !file.equals(folder)) {
                  Files.createDirectories(file.getParent());
                  try (OutputStream copy = Files.newOutputStream(file)) {
                    found.put(
                        folder.relativize(file).toString(),
                        Contents.Checksum.ofCopy(content, copy));
                  }
                }
              });
      if (!found.containsKey(Contents.FILE)) {
        throw notBackup(backup);
      }
      Contents contents =
          Json.MAPPER.readValue(folder.resolve(Contents.FILE).toFile(), Contents.class);
      verify(backup, contents, found);
      return new Unpacked(folder, contents);
    } catch (IOException | UncheckedIOException failure) {
      throw Problem.of(ErrorCode.STORAGE_ERROR, "Cannot unpack the backup %s.", backup)
          .withDetails(List.of(failure.getClass().getSimpleName() + ": " + failure.getMessage()))
          .withHint("Check that it is whole, and that the disk has room. Nothing has been changed.")
          .toException(failure);
    }
  }

  static void requireBackup(Path backup) {
    if (!Files.exists(
        Packing.of(backup) == Packing.FOLDER ? backup.resolve(Contents.FILE) : backup)) {
      throw notBackup(backup);
    }
  }

  Path catalog() {
    return folder.resolve(Contents.CATALOG);
  }

  /** Moves the files to their places. A file that is there already has, or had, the same bytes. */
  void moveInto(Warehouse warehouse) throws IOException {
    Path files = folder.resolve(Contents.WAREHOUSE);
    Map<Path, String> missing = new TreeMap<>();
    for (String name : contents.files().keySet()) {
      Path source = folder.resolve(name);
      if (source.startsWith(files)) {
        String target = warehouse.resolve(files.relativize(source).toString());
        if (!warehouse.exists(target) || !warehouse.haveSameBytes(source.toString(), target)) {
          missing.put(source, target);
        }
      }
    }
    warehouse.volume().place(missing);
    TreeFiles placed = new TreeFiles(warehouse);
    missing.values().forEach(placed::include);
    placed.sync();
  }

  private static void verify(Path backup, Contents contents, Map<String, Contents.Checksum> found) {
    if (contents.version() > Contents.VERSION) {
      throw Problem.of(ErrorCode.NOT_SUPPORTED, "The backup %s was taken by a newer Weir.", backup)
          .withHint("Upgrade Weir. Nothing has been changed.")
          .toException();
    }
    if (contents.files() == null || !contents.files().containsKey(Contents.CATALOG)) {
      throw notBackup(backup);
    }
    List<String> faults = new ArrayList<>();
    contents
        .files()
        .forEach(
            (name, checksum) -> {
              if (!checksum.equals(found.get(name))) {
                faults.add(name + (found.containsKey(name) ? " has changed." : " is missing."));
              }
            });
    if (!faults.isEmpty()) {
      throw Problem.of(
              ErrorCode.INVALID_DATA,
              "The backup %s is damaged in %d of its %d files.",
              backup,
              faults.size(),
              contents.files().size())
          .withDetails(faults.subList(0, Math.min(SHOWN, faults.size())))
          .withHint("Restore another copy of it. Nothing has been changed.")
          .toException();
    }
  }

  private static WeirException notBackup(Path backup) {
    return Problem.of(
            ErrorCode.INVALID_ARGUMENT,
            "%s is not a backup: there is no %s.",
            backup,
            Contents.FILE)
        .withHint("Name a folder or an archive that `weir backup` wrote.")
        .toException();
  }
}
