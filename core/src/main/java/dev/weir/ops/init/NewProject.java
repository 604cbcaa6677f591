package dev.weir.ops.init;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.Objects.requireNonNull;

import dev.weir.base.ErrorCode;
import dev.weir.base.Phrases;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Writes one of the projects that lie among the program's resources. */
public final class NewProject {
  static final String PROJECT_FILE = "dbt_project.yml";
  private static final String GIT_IGNORE = ".gitignore";
  private static final int MOST_NAMED = 8;

  private NewProject() {}

  /**
   * Writes a small project that builds at once: a load with its data, a seed, models and tests.
   *
   * @return the files written, relative to the folder
   */
  public static List<String> starter(Path folder) {
    SortedMap<String, String> files = template("starter");
    files.replaceAll((file, text) -> text.replace("PROJECT_NAME", projectName(folder)));
    return write(folder, files);
  }

  /** The text of each file of a packed project, by its path in the project. */
  static SortedMap<String, String> template(String name) {
    String address = resource(name + "/" + PROJECT_FILE);
    try {
      if (!address.startsWith("jar:")) {
        return textsBeside(Path.of(URI.create(address)));
      }
      int inside = address.lastIndexOf("!/");
      Path jar = Path.of(URI.create(address.substring("jar:".length(), inside)));
      try (FileSystem packed = FileSystems.newFileSystem(jar)) {
        return textsBeside(packed.getPath(address.substring(inside + 1)));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /**
   * Writes files into a folder, which may exist already. If any of them does, nothing is written. A
   * .gitignore is added unless there is one, as a new repository may have, and editors are set up.
   */
  static List<String> write(Path folder, SortedMap<String, String> files) {
    requireFree(folder, files.keySet());
    requireFree(folder, Stream.of(FileSchema.values()).map(EditorSetup::place).toList());
    List<String> written = new ArrayList<>(files.keySet());
    try {
      for (Map.Entry<String, String> file : files.entrySet()) {
        Path path = folder.resolve(file.getKey());
        Files.createDirectories(path.getParent());
        Files.writeString(path, EditorSetup.naming(file.getKey(), file.getValue()), CREATE_NEW);
      }
      if (writeUnlessThere(folder.resolve(GIT_IGNORE), "lake/\nlogs/\ntarget/\n")) {
        written.add(GIT_IGNORE);
      }
      written.addAll(EditorSetup.install(folder));
    } catch (IOException failure) {
      throw unwritable(folder, failure);
    }
    return written;
  }

  /** Tells whether it wrote the file. */
  static boolean writeUnlessThere(Path file, String text) throws IOException {
    if (Files.exists(file, NOFOLLOW_LINKS)) {
      return false;
    }
    Files.createDirectories(file.getParent());
    Files.writeString(file, text, CREATE_NEW);
    return true;
  }

  static void requireFree(Path folder, Collection<String> files) {
    List<String> taken =
        files.stream().filter(file -> Files.exists(folder.resolve(file), NOFOLLOW_LINKS)).toList();
    if (!taken.isEmpty()) {
      String named = Phrases.some(taken, MOST_NAMED);
      throw Problem.of(ErrorCode.INVALID_ARGUMENT, "%s already has %s.", folder, named)
          .withHint("Nothing was written. Name a new folder: weir init NAME")
          .toException();
    }
  }

  static WeirException unwritable(Path folder, IOException failure) {
    return Problem.of(ErrorCode.STORAGE_ERROR, "Cannot write a project in %s.", folder)
        .withDetails(List.of(failure.toString()))
        .withHint("Name a folder that you may write to.")
        .toException(failure);
  }

  private static String resource(String name) {
    return requireNonNull(NewProject.class.getResource(name), name).toString();
  }

  private static SortedMap<String, String> textsBeside(Path projectFile) throws IOException {
    Path root = requireNonNull(projectFile.getParent());
    SortedMap<String, String> texts = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        texts.put(root.relativize(path).toString(), Files.readString(path));
      }
    }
    return texts;
  }

  /** The folder's name as a name that dbt accepts, in quotes, since it may be a word like "no". */
  private static String projectName(Path folder) {
    String name =
        String.valueOf(folder.getFileName()).toLowerCase(Locale.ROOT).replaceAll("\\W+", "_");
    return '"' + (name.matches("[a-z].*") ? name : "project_" + name) + '"';
  }
}
