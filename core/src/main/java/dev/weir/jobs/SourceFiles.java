package dev.weir.jobs;

import dev.weir.base.Digest;
import dev.weir.lake.disk.Storage;
import dev.weir.project.files.PackageFiles;
import dev.weir.project.settings.PackageSettings;
import dev.weir.project.settings.ProjectSettings;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that a project is written in, with its packages, as they are now. */
record SourceFiles(SortedMap<Path, String> stamps) {
  private static final List<String> TOP_FILES =
      List.of(
          "dbt_project.yml",
          "weir.yml",
          "profiles.yml",
          "packages.yml",
          "dependencies.yml",
          "selectors.yml",
          ".dbtignore");
  private static final List<String> ENDINGS =
      List.of(".sql", ".yml", ".yaml", ".md", ".py", ".odcs.json");

  /**
   * Where a project's files lie.
   *
   * @param withData the folders in which CSV files count too
   * @param output what runs write, which is never entered
   */
  record Places(
      Set<Path> files, Set<Path> folders, Set<Path> withData, Path packages, Set<Path> output) {
    static Places of(ProjectSettings settings) {
      Path project = settings.options().sourceDirectory();
      Set<Path> files = new HashSet<>();
      Set<Path> folders =
          new HashSet<>(List.of(project.resolve("loads"), project.resolve("contracts")));
      Set<Path> withData = new HashSet<>();
      for (PackageFiles each : PackageFiles.of(settings)) {
        PackageSettings owner = each.owner();
        Function<String, Path> place = name -> owner.directory().resolve(name).normalize();
        TOP_FILES.stream().map(place).forEach(files::add);
        Stream.of(owner.resourcePaths(), owner.docsPaths(), owner.functionPaths())
            .flatMap(List::stream)
            .map(place)
            .forEach(folders::add);
        Stream.of(owner.seedPaths(), owner.testPaths())
            .flatMap(List::stream)
            .map(place)
            .forEach(withData::add);
      }
      Set<Path> output = new HashSet<>(settings.lake().localPaths());
      output.add(settings.targetDirectory().normalize());
      return new Places(
          files, folders, withData, project.resolve(settings.root().packagesPath()), output);
    }

    /** The same places in a project that lies elsewhere. */
    Places moved(Path from, Path to) {
      UnaryOperator<Path> move = path -> to.resolve(from.relativize(path)).normalize();
      UnaryOperator<Set<Path>> all = paths -> paths.stream().map(move).collect(Collectors.toSet());
      return new Places(
          all.apply(files), all.apply(folders), all.apply(withData), move.apply(packages), output);
    }
  }

  /** The files at the top of a project. */
  static SourceFiles settingsOf(Path project) {
    SortedMap<Path, String> stamps = new TreeMap<>();
    Places places = new Places(Set.of(), Set.of(), Set.of(), project, Set.of());
    TOP_FILES.forEach(name -> walk(project.resolve(name), places, any -> true, stamps));
    return new SourceFiles(stamps);
  }

  static SourceFiles in(Places places) {
    SortedMap<Path, String> stamps = new TreeMap<>();
    List<Path> files = new ArrayList<>(places.files());
    for (File installed :
        Objects.requireNonNullElse(places.packages().toFile().listFiles(), new File[0])) {
      files.add(installed.toPath().resolve(PackageSettings.FILE).normalize());
    }
    files.forEach(file -> walk(file, places, any -> true, stamps));
    for (Path folder : places.folders()) {
      boolean hasData = places.withData().contains(folder);
      walk(
          folder,
          places,
          name ->
              !name.startsWith(".")
                  && (ENDINGS.stream().anyMatch(name::endsWith)
                      || (hasData && name.endsWith(".csv"))),
          stamps);
    }
    return new SourceFiles(stamps);
  }

  /** The same for the same content, in whichever folder the project lies. */
  String digest(Path project) throws IOException {
    List<String> parts = new ArrayList<>();
    for (Path file : stamps.keySet()) {
      parts.add(project.relativize(file) + " " + Digest.of(file));
    }
    return Digest.of(parts);
  }

  private static void walk(
      Path top, Places places, Predicate<String> wanted, Map<Path, String> stamps) {
    if (!top.toFile().exists()) {
      return;
    }
    Storage.get(
        "list",
        top,
        () ->
            Files.walkFileTree(
                top,
                Set.of(FileVisitOption.FOLLOW_LINKS),
                Integer.MAX_VALUE,
                new SimpleFileVisitor<Path>() {
                  @Override
                  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes facts) {
                    return places.output().contains(folder)
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
                  }

                  @Override
                  public FileVisitResult visitFile(Path file, BasicFileAttributes facts) {
                    if (facts.isRegularFile()
                        && wanted.test(
                            String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT))) {
                      stamps.put(
                          file,
                          facts.size() + " " + facts.lastModifiedTime().to(TimeUnit.NANOSECONDS));
                    }
                    return FileVisitResult.CONTINUE;
                  }

                  /** Parsing reports what cannot be read. */
                  @Override
                  public FileVisitResult visitFileFailed(Path file, IOException failure) {
                    return FileVisitResult.CONTINUE;
                  }
                }));
  }
}
