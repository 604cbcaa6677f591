package dev.weir.ops.drill;

import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.project.files.TargetFiles;
import dev.weir.project.settings.ProjectSettings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The latest reports of drills, as files under {@code target/}, since a drill leaves the lake
 * alone.
 */
public record DrillArchive(ProjectSettings settings) {
  private static final int KEPT = 50;

  /**
   * @param erasures how many the lake had when the drill began
   */
  private record Stored(String target, int erasures, PastDrill drill) {}

  void add(PastDrill drill, int erasures) {
    String name =
        String.format(Locale.ROOT, "%015d-%s.json", drill.time().toEpochMilli(), UUID.randomUUID());
    Stored stored = new Stored(settings.target().name(), erasures, drill);
    TargetFiles.replace(folder().resolve(name), output -> Json.MAPPER.writeValue(output, stored));
    try {
      for (Path old : files().stream().skip(KEPT).toList()) {
        Files.deleteIfExists(old);
      }
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  /**
   * Those of the target, newest first. One from before the latest erasure is left out, since it may
   * quote somebody whom another machine has had forgotten.
   */
  public List<PastDrill> list(int erasures) {
    List<PastDrill> drills = new ArrayList<>();
    try {
      for (Path file : files()) {
        Stored stored = Json.MAPPER.readValue(file.toFile(), Stored.class);
        if (stored.target().equals(settings.target().name()) && stored.erasures() == erasures) {
          drills.add(stored.drill());
        }
      }
    } catch (IOException failure) {
      throw unusable(failure);
    }
    return drills;
  }

  /** Deletes every report, since they quote rows without saying whose those are. */
  public void clear() {
    try {
      for (Path file : files()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  /** Newest first. */
  private List<Path> files() {
    File[] reports = folder().toFile().listFiles((any, name) -> name.matches("\\d{15}-.*\\.json"));
    return Stream.of(Objects.requireNonNullElse(reports, new File[0]))
        .map(File::toPath)
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  private Path folder() {
    return settings.targetDirectory().resolve("drills");
  }

  private WeirException unusable(IOException failure) {
    return Problem.of(
            ErrorCode.STORAGE_ERROR,
            "Cannot use the drills' reports in %s: %s",
            folder(),
            failure.getClass().getSimpleName())
        .withHint("Make the folder writable, or delete it.")
        .toException(failure);
  }
}
