package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Event;
import dev.weir.base.Problem;
import dev.weir.project.context.Naming;
import dev.weir.project.context.ProjectContext;
import dev.weir.project.context.References;
import dev.weir.project.contracts.ContractFiles;
import dev.weir.project.files.PackageFiles;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.loads.LoadDefinitions;
import dev.weir.project.macro.Macros;
import dev.weir.project.manifest.Inventory;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.refusal.NotSupported;
import dev.weir.project.settings.PackageSettings;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Parses a project in steps: find the packages and their files; index the macros and docs blocks;
 * read the properties files; render each node once, to learn its config and what it names; link.
 */
public final class ProjectParser {
  private final ProjectSettings settings;
  private final List<PackageFiles> packages;
  private final List<PackageSettings> owners;
  private final Warnings warnings = new Warnings();
  private final Parsing parsing;
  private final PropertiesFiles properties;

  /** The manifest, and what is needed to compile its nodes. */
  public record Result(Manifest manifest, ProjectContext context, References references) {}

  private ProjectParser(ProjectSettings settings, Event.Listener listener) {
    this.settings = settings;
    packages = PackageFiles.of(settings);
    owners = packages.stream().map(PackageFiles::owner).toList();
    checkFiles();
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
      return parser.parse();
    } finally {
      // A warning often explains the error that follows it.
      parser.warnings.report(listener);
    }
  }

  private Result parse() {
    ValueRenderer renderer = new ValueRenderer(parsing.project().base(settings.name()));
    UnboundLoads unbound = new UnboundLoads(settings);
    List<Draft> drafts =
        Sources.parse(
            parsing,
            SourceOverrides.apply(properties.of(ResourceType.SOURCE), warnings),
            LoadDefinitions.read(
                    settings.options().sourceDirectory(),
                    unbound.renderer(
                        parsing.project().base(settings.name()),
                        text -> text.key().equals("where")),
                    unbound.renderer(settings.connectingContext(), text -> true),
                    unbound::rendered)
                .stream()
                .map(load -> settings.rehearsal().map(scene -> scene.inPlaceOf(load)).orElse(load))
                .toList());
    drafts.addAll(fileNodes());
    drafts.addAll(Declarations.parse(parsing, properties));
    owners.forEach(owner -> drafts.addAll(new Operations(parsing).parse(owner)));
    References references = Linker.index(settings, drafts);
    UnitTests unitTests = new UnitTests(parsing, references, packages);
    properties.of(ResourceType.UNIT_TEST).forEach(test -> drafts.addAll(unitTests.parse(test)));
    parsing.configs().reportUnused();
    warnings.excuseKeysReadBy(() -> Stream.concat(drafts.stream().map(Draft::raw), macroTexts()));

    Linker linker = new Linker(drafts, references, warnings);
    List<Properties> macroEntries =
        properties.macros().stream()
            .map(
                each ->
                    new Properties(
                        each.file(), parsing.docs().described(each.entry(), each.packageName())))
            .toList();
    Collection<? extends Node> nodes = linker.nodes();
    Inventory inventory =
        new Inventory(
            linker.disabled(),
            parsing.docs().all(),
            new MacroGraph(parsing, owners, macroEntries)::reach,
            entries("selectors.yml", "selectors").stream().map(renderer::render).toList(),
            ContractFiles.read(
                packages.get(0).find(List.of("contracts"), ".yml", ".yaml", ".odcs.json"),
                nodes,
                linker.disabled(),
                warnings::add),
            unbound.problems());
    Manifest manifest = new Manifest(settings.name(), nodes, inventory);
    new Governance(manifest, owners, settings.options().startedAt(), warnings).check();
    NotSupported.withoutMeaning(manifest).forEach(warnings::add);
    return new Result(manifest, parsing.project(), references);
  }

  private Stream<String> macroTexts() {
    return owners.stream()
        .flatMap(owner -> MacroGraph.macrosOf(owner, parsing.project().macros()).stream())
        .map(macro -> macro.definition().bodySource());
  }

  private List<Draft> fileNodes() {
    List<Blueprint> refable =
        blueprints(ResourceType.SEED, files(PackageSettings::seedPaths, ".csv"));
    refable.addAll(
        blueprints(ResourceType.MODEL, files(PackageSettings::modelPaths, ".sql", ".py")));
    files(PackageSettings::snapshotPaths, ".sql")
        .forEach(file -> refable.addAll(Blueprint.snapshotsIn(file)));
    properties.of(ResourceType.SNAPSHOT).stream()
        .filter(snapshot -> snapshot.entry().find("relation").isPresent())
        .forEach(snapshot -> refable.add(Blueprint.snapshotOf(snapshot)));
    List<Blueprint> analyses =
        blueprints(ResourceType.ANALYSIS, files(PackageSettings::analysisPaths, ".sql"));
    List<ProjectFile> testFiles = files(PackageSettings::testPaths, ".sql");
    testFiles.removeIf(
        file -> file.path().startsWith("generic/") || file.path().startsWith("fixtures/"));
    List<Blueprint> tests = blueprints(ResourceType.TEST, testFiles);

    Map<Blueprint, Properties> described =
        properties.match(
            List.of(ResourceType.MODEL, ResourceType.SEED, ResourceType.SNAPSHOT),
            refable,
            parsing.configs());
    described.putAll(properties.match(List.of(ResourceType.ANALYSIS), analyses, parsing.configs()));
    described.putAll(properties.match(List.of(ResourceType.TEST), tests, parsing.configs()));
    FileNodes nodes = new FileNodes(parsing);
    return Parallel.flatMap(
        Stream.of(refable, analyses, tests).flatMap(List::stream).toList(),
        plan -> nodes.parse(plan, described.get(plan)));
  }

  private static List<Blueprint> blueprints(ResourceType type, List<ProjectFile> files) {
    return new ArrayList<>(files.stream().map(file -> Blueprint.of(type, file)).toList());
  }

  private List<ProjectFile> files(
      Function<PackageSettings, List<String>> folders, String... extensions) {
    List<ProjectFile> files = new ArrayList<>();
    packages.forEach(each -> files.addAll(each.find(folders.apply(each.owner()), extensions)));
    return files;
  }

  private void checkFiles() {
    refuseAny("A user-defined function", files(PackageSettings::functionPaths, ".sql", ".py"));
    for (String file : List.of("packages.yml", "dependencies.yml")) {
      List<Yaml> wanted = entries(file, "packages");
      if (wanted.size() >= packages.size()) {
        throw Problem.of(
                ErrorCode.NODE_NOT_FOUND,
                "Not every package is installed: this file lists %d, and %s/ holds %d.",
                wanted.size(),
                settings.root().packagesPath(),
                packages.size() - 1)
            .at(wanted.get(0).location())
            .withHint("Run 'weir deps'.")
            .toException();
      }
    }
  }

  private List<Yaml> entries(String name, String key) {
    Path file = settings.options().sourceDirectory().resolve(name);
    return Files.exists(file) ? Yaml.read(file, name).get(key).items() : List.of();
  }

  private static void refuseAny(String what, List<ProjectFile> files) {
    if (!files.isEmpty()) {
      throw NotSupported.feature(what, files.get(0).location());
    }
  }
}
