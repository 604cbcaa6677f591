package dev.weir.lake.upkeep;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Folders;
import dev.weir.lake.LakeHome;
import dev.weir.lake.LocalFiles;
import dev.weir.lake.database.Database;
import dev.weir.lake.disk.Storage;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The folders of the warehouse that are this lake's: those that Weir made for it, and those of the
 * tables that Weir has written to. Nothing is deleted anywhere else, and no link is followed.
 */
public final class TableFolders {
  private static final Pattern ICEBERG_FILE =
      Pattern.compile(".*\\.(parquet|avro|orc|puffin|stats|metadata\\.json(\\.gz)?)");
  private static final Pattern WRITE_FOLDER =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final Database database;
  private final LakeHome home;
  private final Map<Path, Path> realFolders = new HashMap<>();

  /**
   * A data or metadata file, or the folder of one of Weir's writes.
   *
   * @param folder the table's
   */
  record Entry(Path folder, Path path, BasicFileAttributes attributes) {
    /** Other engines do not write into such folders. */
    boolean isWrittenByWeir() {
      Path inside = folder.relativize(path);
      return inside.getNameCount() > 1
          && inside.startsWith("data")
          && WRITE_FOLDER.matcher(inside.getName(1).toString()).matches();
    }
  }

  TableFolders(Database database, LakeHome home) {
    this.database = database;
    this.home = home;
  }

  /** Notes the folders that Weir has written to, which expiry would make the catalog forget. */
  void claim() {
    Set<String> folders = new TreeSet<>();
    for (CommitRows.Change row : new CommitRows(database).all()) {
      if (row.isWrittenByWeir() && row.file() != null && LocalFiles.isLocal(row.file())) {
        folders.add(Needs.folderOf(row.file()));
      }
    }
    for (SavedRows.SavedChange change : SavedRows.changes(database)) {
      JsonNode updates = change.state().path("change").path("updates");
      updates
          .valueStream()
          .filter(update -> update.has("location"))
          .forEach(update -> folders.add(update.get("location").asText()));
    }
    folders.stream()
        .map(this::real)
        .filter(folder -> folder.startsWith(home.warehouse()) && !folder.equals(home.warehouse()))
        .forEach(folder -> claim(database, home.warehouse().relativize(folder).toString()));
  }

  /** Gives a catalog the folders of the one that it replaces, so that their files are swept. */
  public static void handOver(Database replaced, Database next, LakeHome home) {
    if (home.formerIn(replaced).filter(home::sharesWarehouseWith).isEmpty()) {
      TableFolders folders = new TableFolders(replaced, home.markedBy(replaced));
      folders.claim();
      folders.list().forEach(folder -> claim(next, home.warehouse().relativize(folder).toString()));
    }
  }

  private static void claim(Database database, String folder) {
    database.execute("INSERT INTO weir_folders VALUES (?) ON CONFLICT DO NOTHING", folder);
  }

  private static List<String> claimed(Database database) {
    return database.list("SELECT folder FROM weir_folders ORDER BY 1", row -> row.getString(1));
  }

  /** Gives up the folders that are gone. */
  void release() {
    claimed(database).stream()
        .filter(folder -> Files.notExists(home.warehouse().resolve(folder)))
        .forEach(folder -> database.execute("DELETE FROM weir_folders WHERE folder = ?", folder));
  }

  Set<Path> list() {
    Set<Path> folders = new TreeSet<>();
    claimed(database).forEach(folder -> folders.add(home.warehouse().resolve(folder)));
    for (Path namespace : subfolders(home.warehouse())) {
      subfolders(namespace).stream().filter(home::hasMade).forEach(folders::add);
    }
    folders.removeIf(
        folder -> !folder.startsWith(home.warehouse()) || !realFolder(folder).equals(folder));
    return folders;
  }

  List<Entry> entries(Path folder) {
    List<Entry> entries = new ArrayList<>();
    SimpleFileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
            Entry entry = new Entry(folder, path, attributes);
            if (entry.isWrittenByWeir()) {
              entries.add(entry);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && ICEBERG_FILE.matcher(path.toString()).matches()) {
              entries.add(new Entry(folder, path, attributes));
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
    for (String part : List.of("data", "metadata")) {
      Storage.run("list", folder, () -> Files.walkFileTree(folder.resolve(part), visitor));
    }
    return entries;
  }

  /** The path under which {@link #entries} would give a location, by whatever links it is named. */
  Path real(String location) {
    Path path = LocalFiles.path(location);
    Path parent = path.getParent();
    return parent == null ? path : realFolder(parent).resolve(path.getFileName());
  }

  private Path realFolder(Path folder) {
    return realFolders.computeIfAbsent(
        folder, unused -> Storage.get("find", folder, () -> Folders.real(folder)));
  }

  /** A folder that cannot be listed is somebody else's, or has just gone. */
  private static List<Path> subfolders(Path folder) {
    File[] children = folder.toFile().listFiles();
    return children == null
        ? List.of()
        : Arrays.stream(children)
            .map(File::toPath)
            .filter(child -> Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS))
            .toList();
  }
}
