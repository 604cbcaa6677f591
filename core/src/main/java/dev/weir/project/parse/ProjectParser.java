package dev.weir.project.parse;

import dev.weir.base.Event;
import dev.weir.project.context.Naming;
import dev.weir.project.context.ProjectContext;
import dev.weir.project.context.References;
import dev.weir.project.files.PackageFiles;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.loads.LoadDefinitions;
import dev.weir.project.macro.Macros;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.refusal.NotSupported;
import dev.weir.project.settings.PackageSettings;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Parses a project in steps: find the packages and their files; index the macros and docs blocks;
 * read the properties files; render each node once, to learn its config and what it names; link.
 */
public final class ProjectParser {
  private final List<PackageFiles> packages;
  private final Warnings warnings = new Warnings();
  private final Parsing parsing;
  private final PropertiesFiles properties;

  /** The manifest, and what is needed to compile its nodes. */
  public record Result(Manifest manifest, ProjectContext context, References references) {}

  private ProjectParser(ProjectSettings settings, Event.Listener listener) {
    packages = PackageFiles.of(settings);
    refuseUnsupportedFiles(settings);
    List<PackageSettings> owners = packages.stream().map(PackageFiles::owner).toList();
    ProjectContext project = new ProjectContext(settings, owners, new Macros(packages), listener);
    parsing =
        new Parsing(
            project,
            new Configs(owners, warnings),
            new Docs(project, packages),
            new Naming(project),
            warnings);
    properties = new PropertiesFiles(project, packages, warnings);
  }

  public static Result parse(ProjectSettings settings, Event.Listener listener) {
    ProjectParser parser = new ProjectParser(settings, listener);
    try {
      Linker linker = new Linker(settings.name(), parser.drafts(), parser.warnings);
      return new Result(linker.link(), parser.parsing.project(), linker.references());
    } finally {
      // A warning often explains the error that follows it.
      parser.warnings.report(listener);
    }
  }

  private List<Draft> drafts() {
    List<ProjectFile> models = files(PackageSettings::modelPaths, ".sql");
    List<ProjectFile> seeds = files(PackageSettings::seedPaths, ".csv");
    List<ProjectFile> analyses = files(PackageSettings::analysisPaths, ".sql");
    List<ProjectFile> tests = files(PackageSettings::testPaths, ".sql");
    tests.removeIf(
        file -> file.path().startsWith("generic/") || file.path().startsWith("fixtures/"));
    List<ProjectFile> refable = new ArrayList<>(models);
    refable.addAll(seeds);
    Map<ProjectFile, Properties> described =
        properties.match(List.of(ResourceType.MODEL, ResourceType.SEED), refable);
    described.putAll(properties.match(List.of(ResourceType.ANALYSIS), analyses));
    described.putAll(properties.match(List.of(ResourceType.TEST), tests));

    ProjectSettings settings = parsing.project().settings();
    ValueRenderer renderer = new ValueRenderer(parsing.project().base(settings.name()));
    List<Draft> drafts =
        Sources.parse(
            parsing,
            properties.of(ResourceType.SOURCE),
            LoadDefinitions.read(settings.directory(), renderer::render));
    drafts.addAll(parseFiles(ResourceType.SEED, seeds, described));
    drafts.addAll(parseFiles(ResourceType.MODEL, models, described));
    drafts.addAll(parseFiles(ResourceType.ANALYSIS, analyses, described));
    drafts.addAll(parseFiles(ResourceType.TEST, tests, described));
    parsing.configs().reportUnused();
    return drafts;
  }

  private List<Draft> parseFiles(
      ResourceType type, List<ProjectFile> files, Map<ProjectFile, Properties> described) {
    FileNodes nodes = new FileNodes(parsing);
    return Parallel.flatMap(files, file -> nodes.parse(type, file, described.get(file)));
  }

  private List<ProjectFile> files(
      Function<PackageSettings, List<String>> folders, String extension) {
    List<ProjectFile> files = new ArrayList<>();
    packages.forEach(each -> files.addAll(each.find(folders.apply(each.owner()), extension)));
    return files;
  }

  private void refuseUnsupportedFiles(ProjectSettings settings) {
    packages.forEach(
        each -> NotSupported.checkKeys(each.owner().content(), NotSupported.PROJECT_KEYS));
    refuseAny("A Python model", files(PackageSettings::modelPaths, ".py"));
    refuseAny("A snapshot", files(PackageSettings::snapshotPaths, ".sql"));
    refuseAny("A user-defined function", files(PackageSettings::functionPaths, ".sql"));
    refuseAny("A data contract", packages.get(0).find(List.of("contracts"), ".yml", ".yaml"));
    for (String file : List.of("packages.yml", "dependencies.yml")) {
      for (Yaml wanted : entries(settings, file, "packages")) {
        if (packages.size() == 1) {
          String what = "Installing packages (none is in " + settings.root().packagesPath() + "/)";
          throw NotSupported.feature(what, wanted.location());
        }
      }
    }
    entries(settings, "selectors.yml", "selectors")
        .forEach(selector -> NotSupported.checkKeys(selector, List.of("default")));
  }

  private static List<Yaml> entries(ProjectSettings settings, String name, String key) {
    Path file = settings.directory().resolve(name);
    return Files.exists(file) ? Yaml.read(file, name).get(key).items() : List.of();
  }

  private static void refuseAny(String what, List<ProjectFile> files) {
    if (!files.isEmpty()) {
      throw NotSupported.feature(what, files.get(0).location());
    }
  }
}
