package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.jinja.Template;
import dev.weir.project.context.ProjectContext;
import dev.weir.project.files.PackageFiles;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.refusal.Duplicates;
import dev.weir.project.refusal.NotSupported;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The entries of every properties file, rendered but for what needs a later context. */
final class PropertiesFiles {
  private static final Set<String> RENDERED_LATER =
      Set.of(
          "description",
          "tests",
          "data_tests",
          "loaded_at_query",
          "pre-hook",
          "post-hook",
          "pre_hook",
          "post_hook");

  private final ProjectContext project;
  private final Warnings warnings;
  private final List<Properties> entries;

  PropertiesFiles(ProjectContext project, List<PackageFiles> packages, Warnings warnings) {
    this.project = project;
    this.warnings = warnings;
    List<ProjectFile> files = new ArrayList<>();
    packages.forEach(
        each -> files.addAll(each.find(each.owner().resourcePaths(), ".yml", ".yaml")));
    entries = Parallel.flatMap(files, this::read);
  }

  private List<Properties> read(ProjectFile file) {
    String text = file.read();
    Yaml document = Yaml.parse(text, file.location().file());
    NotSupported.checkKeys(document, NotSupported.SECTIONS);
    warnings.checkKeys(document.entries().values(), Keys.SECTIONS);
    boolean templated = Template.hasMarkup(text);
    ValueRenderer renderer = new ValueRenderer(project.base(file.owner().name()));
    List<Properties> found = new ArrayList<>();
    for (ResourceType type : ResourceType.values()) {
      for (Yaml entry : document.get(type.section()).items()) {
        check(entry);
        found.add(
            new Properties(
                file,
                templated
                    ? entry.mapChildren(value -> renderer.renderExcept(RENDERED_LATER, value))
                    : entry));
      }
    }
    return found;
  }

  private void check(Yaml entry) {
    NotSupported.checkKeys(entry, NotSupported.PROPERTIES);
    warnings.checkKeys(entry.entries().values(), Keys.PROPERTIES);
    entry.get("tables").items().forEach(this::check);
    entry.get("columns").items().forEach(this::check);
  }

  List<Properties> of(ResourceType type) {
    return entries.stream().filter(each -> each.entry().key().equals(type.section())).toList();
  }

  /**
   * Matches the entries of some sections to the files that they name: those of their own package,
   * or else of any. As in dbt, an entry that names no file is only a warning.
   */
  Map<ProjectFile, Properties> match(List<ResourceType> sections, List<ProjectFile> files) {
    Map<String, List<ProjectFile>> byName = new HashMap<>();
    files.forEach(file -> byName.computeIfAbsent(file.stem(), key -> new ArrayList<>()).add(file));
    Map<ProjectFile, Properties> matched = new HashMap<>();
    for (Properties properties : sections.stream().flatMap(type -> of(type).stream()).toList()) {
      String name = properties.name();
      List<ProjectFile> named = byName.getOrDefault(name, List.of());
      if (named.isEmpty()) {
        warnings.add(
            Problem.of(
                    ErrorCode.NODE_NOT_FOUND,
                    "No file is named '%s', so its properties and tests have no effect.",
                    name)
                .at(properties.entry().location())
                .suggesting(name, byName.keySet()));
      }
      List<ProjectFile> own = new ArrayList<>(named);
      own.removeIf(file -> !file.owner().name().equals(properties.packageName()));
      for (ProjectFile file : own.isEmpty() ? named : own) {
        Properties earlier = matched.put(file, properties);
        if (earlier != null) {
          throw Duplicates.of(
              "The entry for '" + name + "'",
              properties.entry().location(),
              earlier.entry().location());
        }
      }
    }
    return matched;
  }
}
