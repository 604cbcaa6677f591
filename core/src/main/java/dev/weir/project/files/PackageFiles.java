package dev.weir.project.files;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.settings.PackageSettings;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.yaml.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The files of one package, in a fixed order. Each folder is walked once. For one thread. */
public final class PackageFiles {
  private static final String IGNORE_FILE = ".dbtignore";

  private final PackageSettings owner;
  private final IgnoreRules ignored;
  private final Map<String, List<ProjectFile>> walked = new HashMap<>();

  private PackageFiles(PackageSettings owner) {
    this.owner = owner;
    Path file = owner.directory().resolve(IGNORE_FILE);
    ignored =
        new IgnoreRules(
            Files.exists(file) ? TextFiles.read(file, owner.shownAs() + IGNORE_FILE) : "");
  }

  /** The project first, then each installed package. */
  public static List<PackageFiles> of(ProjectSettings settings) {
    Map<String, PackageFiles> packages = new LinkedHashMap<>();
    PackageFiles root = new PackageFiles(settings.root());
    packages.put(settings.name(), root);
    for (ProjectFile found : root.walk(settings.root().packagesPath(), 2)) {
      if (found.path().endsWith("/" + PackageSettings.FILE)) {
        String folder = found.file().substring(0, found.file().lastIndexOf('/'));
        PackageSettings installed = settings.readPackage(folder);
        if (packages.putIfAbsent(installed.name(), new PackageFiles(installed)) != null) {
          throw Problem.of(
                  ErrorCode.DUPLICATE_NAME, "Two packages are named '%s'.", installed.name())
              .at(found.location())
              .withHint("Remove one of them.")
              .toException();
        }
      }
    }
    return List.copyOf(packages.values());
  }

  public PackageSettings owner() {
    return owner;
  }

  /** The files below some folders with any of the extensions, each once, less those ignored. */
  public List<ProjectFile> find(List<String> folders, String... extensions) {
    Map<String, ProjectFile> found = new LinkedHashMap<>();
    for (String folder : folders) {
      for (ProjectFile file : walked.computeIfAbsent(folder, key -> walk(key, Integer.MAX_VALUE))) {
        String lowerCase = file.path().toLowerCase(Locale.ROOT);
        for (String extension : extensions) {
          if (lowerCase.endsWith(extension) && !ignored.ignores(file.file())) {
            found.putIfAbsent(file.file(), file);
          }
        }
      }
    }
    return List.copyOf(found.values());
  }

  private List<ProjectFile> walk(String folder, int depth) {
    Path top = owner.directory().resolve(folder).normalize();
    List<ProjectFile> files = new ArrayList<>();
    if (!Files.isDirectory(top)) {
      return files;
    }
    String relative = owner.directory().normalize().relativize(top).toString();
    String prefix = relative.isEmpty() ? "" : relative + "/";
    int start = top.toString().length() + 1;
    try (Stream<Path> paths =
        Files.find(
            top, depth, (path, facts) -> !facts.isDirectory(), FileVisitOption.FOLLOW_LINKS)) {
      paths.forEach(
          path -> {
            String below = path.toString().substring(start);
            // Editors keep their backups and locks under such names.
            if (".#~".indexOf(below.charAt(below.lastIndexOf('/') + 1)) < 0) {
              files.add(new ProjectFile(owner, prefix + below, below));
            }
          });
    } catch (IOException | UncheckedIOException failure) {
      throw Problem.of(
              ErrorCode.UNREADABLE_FILE, "The folder cannot be read (%s).", failure.getMessage())
          .at(Location.of(owner.shownAs() + folder))
          .toException(failure);
    }
    files.sort(Comparator.comparing(ProjectFile::path));
    return files;
  }
}
