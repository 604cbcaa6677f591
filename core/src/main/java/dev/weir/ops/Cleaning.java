package dev.weir.ops;

import dev.weir.base.ErrorCode;
import dev.weir.base.Folders;
import dev.weir.base.Problem;
import dev.weir.lake.LakeSettings;
import dev.weir.project.settings.BareProject;
import dev.weir.project.yaml.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Deletes a project's {@code clean-targets}. If one of them may not be deleted, none is. */
public final class Cleaning {
  private final BareProject project;
  private final Path top;

  private Cleaning(BareProject project) throws IOException {
    this.project = project;
    this.top = project.directory().toRealPath();
  }

  /** Gives the paths that were there to delete, relative to the project. */
  public static List<String> clean(BareProject project) {
    try {
      return new Cleaning(project).clean();
    } catch (IOException | UncheckedIOException failure) {
      throw Problem.of(ErrorCode.STORAGE_ERROR, "Cannot clean the project: %s", failure)
          .toException(failure);
    }
  }

  private List<String> clean() throws IOException {
    Set<Path> doomed = new LinkedHashSet<>();
    for (Yaml target : project.cleanTargets()) {
      Path written = top.resolve(target.text()).normalize();
      // A link is deleted itself, so only the way to it counts.
      Path path =
          written.getParent() == null
              ? written
              : Folders.real(written.getParent()).resolve(written.getFileName());
      Optional<String> objection = objection(path);
      if (objection.isPresent()) {
        throw Problem.of(
                ErrorCode.INVALID_CONFIG,
                "'%s' %s, so nothing was deleted.",
                target.text(),
                objection.get())
            .at(target.location())
            .withHint("Take it out of clean-targets.")
            .toException();
      }
      if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
        doomed.add(path);
      }
    }
    for (Path path : doomed) {
      Folders.delete(path);
    }
    return doomed.stream().map(path -> top.relativize(path).toString()).toList();
  }

  private Optional<String> objection(Path path) throws IOException {
    if (!path.startsWith(top) || path.equals(top)) {
      return Optional.of("is not inside the project");
    }
    for (LakeSettings lake : project.lakes()) {
      for (Path place : lake.localPaths()) {
        Path written = top.resolve(project.directory().relativize(place));
        Path real = Folders.real(place);
        if (written.startsWith(path) || real.startsWith(path) || path.startsWith(real)) {
          return Optional.of("holds the lake or a part of it");
        }
      }
    }
    if (project.sourcePaths().stream()
        .anyMatch(source -> top.resolve(source).normalize().startsWith(path))) {
      return Optional.of("holds the project's own files");
    }
    return hasIcebergTable(path) ? Optional.of("holds Iceberg tables") : Optional.empty();
  }

  /**
   * A lake's place may depend on variables that are not set now, so the files are looked at too.
   */
  private static boolean hasIcebergTable(Path path) throws IOException {
    if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (Stream<Path> files = Files.walk(path)) {
      return files.anyMatch(file -> file.toString().endsWith(".metadata.json"));
    }
  }
}
