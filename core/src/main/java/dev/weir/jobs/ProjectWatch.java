package dev.weir.jobs;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.lake.disk.Storage;
import dev.weir.project.Project;
import dev.weir.project.settings.ProjectOptions;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.run.Runner;
import java.time.Clock;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The project of a process that stays: as its files are, or while an edit has broken them, as they
 * last were whole. Thread-safe.
 */
public final class ProjectWatch {
  private final ProjectOptions options;
  private final Event.Listener log;
  private final Clock clock;
  private final LastGood lastGood;
  private SourceFiles.Places places;
  private SourceFiles seen = new SourceFiles(new TreeMap<>());
  private volatile ProjectVersion version;
  private volatile @Nullable Problem problem;

  /** Throws the project's mistake, unless an earlier process has left a good version. */
  public ProjectWatch(ProjectOptions options, Event.Listener log, Clock clock) {
    this.options = options;
    this.log = log;
    this.clock = clock;
    this.lastGood = new LastGood(options);
    Optional<ProjectVersion> kept = lastGood.newest().flatMap(this::copy);
    try {
      ProjectSettings settings = ProjectSettings.read(options);
      places = SourceFiles.Places.of(settings);
      seen = SourceFiles.in(places);
      version = accept(settings, seen, places, kept);
    } catch (WeirException broken) {
      version = kept.orElseThrow(() -> broken);
      places = placesOf(version);
      problem = broken.problem();
    }
  }

  /** The same object until the files change. */
  public Project current() {
    return version.project();
  }

  /** What is wrong with the files, while an earlier version stands in for them. */
  public Optional<Problem> problem() {
    return Optional.ofNullable(problem);
  }

  ProjectVersion version() {
    return version;
  }

  /** Looks at the files, and parses them if they have changed. */
  public synchronized void refresh() {
    boolean lacksCopy =
        problem == null && !version.jobs().isEmpty() && !lastGood.has(version.digest());
    SourceFiles files = SourceFiles.in(places);
    if (files.equals(seen) && !lacksCopy) {
      return;
    }
    seen = files;
    try {
      ProjectSettings settings = ProjectSettings.read(options);
      places = SourceFiles.Places.of(settings);
      seen = SourceFiles.in(places);
      requireSameLake(settings);
      version = accept(settings, seen, places, Optional.of(version));
      problem = null;
    } catch (WeirException broken) {
      if (problem == null) {
        version = copy(version.digest()).orElse(version);
      }
      problem = broken.problem();
    }
  }

  private ProjectVersion accept(
      ProjectSettings settings,
      SourceFiles files,
      SourceFiles.Places where,
      Optional<ProjectVersion> before) {
    String digest =
        Storage.get("read", settings.directory(), () -> files.digest(settings.directory()));
    ProjectVersion read = ProjectVersion.read(settings, digest, log, clock.instant());
    if (!read.jobs().isEmpty()) {
      before.ifPresent(good -> EditedSql.check(good.project(), read.project(), clock));
      Storage.run(
          "keep a copy of the project in",
          settings.targetDirectory(),
          () -> lastGood.keep(files, digest, () -> SourceFiles.in(where).equals(files)));
    }
    return read;
  }

  private Optional<ProjectVersion> copy(String digest) {
    try {
      ProjectSettings settings = ProjectSettings.read(lastGood.options(digest));
      return Optional.of(ProjectVersion.read(settings, digest, event -> {}, clock.instant()));
    } catch (WeirException goneOrBrokenToo) {
      return Optional.empty();
    }
  }

  /** Where the files would be if they were laid out as those of a copy. */
  private SourceFiles.Places placesOf(ProjectVersion copy) {
    return SourceFiles.Places.of(copy.settings())
        .moved(copy.settings().options().sourceDirectory(), options.projectDirectory());
  }

  private void requireSameLake(ProjectSettings next) {
    ProjectSettings now = version.settings();
    if (!next.lake().catalog().equals(now.lake().catalog())
        || !next.lake().warehouse().equals(now.lake().warehouse())
        || !Runner.owner(next).equals(Runner.owner(now))) {
      throw Problem.of(
              ErrorCode.INVALID_CONFIG, "The lake, the target or the project's name has changed.")
          .withHint("Restart `weir serve` to work with the new one.")
          .toException();
    }
  }
}
