package dev.weir.engine.duckdb;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

/** Where the files that SQL names really are. Thread-safe. */
final class FilePaths {
  private final Path projectDirectory;

  /** DuckDB looks in the process's working directory before it looks along its search path. */
  private final boolean startsInProject;

  private final Map<Path, Path> redirected = new ConcurrentSkipListMap<>(Comparator.reverseOrder());

  FilePaths(Path projectDirectory) {
    this.projectDirectory = projectDirectory.toAbsolutePath().normalize();
    this.startsInProject = this.projectDirectory.equals(Path.of("").toAbsolutePath());
  }

  void redirect(Path named, Path actual) {
    redirected.put(projectDirectory.resolve(named).normalize(), actual);
  }

  /** What to give DuckDB in place of a path, a glob or the start of one. Empty if it may stay. */
  Optional<String> actual(String written) {
    int colon = written.indexOf(':');
    boolean hasScheme = colon >= 0 && written.lastIndexOf('/', colon) < 0;
    if (written.isEmpty() || hasScheme || written.startsWith("~") || written.indexOf('\0') >= 0) {
      return Optional.empty();
    }
    boolean absolute = written.startsWith("/");
    String full = absolute ? written : projectDirectory + "/" + written;
    Optional<String> staged = redirected.isEmpty() ? Optional.empty() : staged(full);
    return staged.isPresent() || absolute || startsInProject ? staged : Optional.of(full);
  }

  private Optional<String> staged(String full) {
    Path path = Path.of(full).normalize();
    for (Map.Entry<Path, Path> entry : redirected.entrySet()) {
      if (path.startsWith(entry.getKey())) {
        Path actual = entry.getValue().resolve(entry.getKey().relativize(path));
        return Optional.of(actual + (full.endsWith("/") ? "/" : ""));
      }
    }
    if (full.contains("*") || full.contains("?")) {
      redirected.keySet().forEach(file -> refuseIfMatched(path, file));
    }
    return Optional.empty();
  }

  /** Such a glob would read the earlier file, or none, where the user expects the new one. */
  private void refuseIfMatched(Path glob, Path file) {
    String pattern =
        glob.toString().replaceAll("[\\\\{}\\[\\]]", "\\\\$0").replace("**/", "{**/,}");
    if (glob.getFileSystem().getPathMatcher("glob:" + pattern).matches(file)) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "The pattern %s would miss %s, which appears only when this run publishes.",
              projectDirectory.relativize(glob),
              projectDirectory.relativize(file))
          .withHint("Name that file itself, or read its model with ref().")
          .toException();
    }
  }
}
