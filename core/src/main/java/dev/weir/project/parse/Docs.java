package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.jinja.Definition;
import dev.weir.jinja.Globals;
import dev.weir.jinja.Renderer;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Parameters;
import dev.weir.project.context.ProjectContext;
import dev.weir.project.files.PackageFiles;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.manifest.Inventory;
import dev.weir.project.manifest.Origin;
import dev.weir.project.refusal.Duplicates;
import dev.weir.project.template.Templates;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The docs blocks of all packages, and the descriptions that quote them. Threads may share it. */
final class Docs {
  private final ProjectContext project;
  private final Map<String, Map<String, Definition>> packages = new LinkedHashMap<>();

  private final SortedMap<String, Inventory.Doc> all = new TreeMap<>();

  Docs(ProjectContext project, List<PackageFiles> installed) {
    this.project = project;
    for (PackageFiles files : installed) {
      Map<String, Definition> blocks = new HashMap<>();
      packages.put(files.owner().name(), blocks);
      files.find(files.owner().docsPaths(), ".md").forEach(file -> read(file, blocks));
    }
  }

  private void read(ProjectFile file, Map<String, Definition> blocks) {
    Location place = file.location();
    for (Definition block :
        Templates.at(place, () -> Definition.scan(file.read(), place.file(), Set.of("docs")))) {
      Definition earlier = blocks.putIfAbsent(block.name(), block);
      Origin origin = new Origin(place, file.file(), file.path(), null);
      Inventory.Doc doc =
          new Inventory.Doc(file.owner().name(), block.name(), origin, block.bodySource().strip());
      all.put(doc.id(), doc);
      if (earlier != null) {
        throw Duplicates.of(
            "The docs block '" + block.name() + "'",
            Templates.location(block.position(), place),
            Templates.location(earlier.position(), place));
      }
    }
  }

  /** The rendered description of an entry in one of a package's properties files. */
  String description(Yaml entry, String packageName) {
    Globals base = project.base(packageName);
    Callable doc = arguments -> quote(arguments, packageName);
    ValueRenderer renderer =
        new ValueRenderer(name -> name.equals("doc") ? doc : base.resolve(name));
    return entry
        .find("description")
        .map(renderer::render)
        .map(value -> value.isText() ? value.text() : String.valueOf(value.plain()))
        .orElse("");
  }

  /** An entry with every description in it rendered. */
  Yaml described(Yaml entry, String packageName) {
    Yaml within =
        entry.mapChildren(
            child -> child.key().equals("meta") ? child : described(child, packageName));
    return entry.isMapping() && entry.find("description").isPresent()
        ? within.with(Yaml.of("description", description(entry, packageName), entry.location()))
        : within;
  }

  SortedMap<String, Inventory.Doc> all() {
    return Collections.unmodifiableSortedMap(all);
  }

  private String quote(Arguments arguments, String fromPackage) {
    List<String> searched = new ArrayList<>();
    String name;
    if (arguments.positional().size() > 1) {
      Parameters parameters = arguments.bind("doc", "package", "name");
      searched.add(parameters.text("package"));
      name = parameters.text("name");
    } else {
      searched.addAll(List.of(project.settings().name(), fromPackage));
      searched.addAll(packages.keySet());
      name = arguments.bind("doc", "name").text("name");
    }
    for (String owner : searched) {
      Definition block = packages.getOrDefault(owner, Map.of()).get(name);
      if (block != null) {
        return new Renderer(Templates.STRICT).render(block.body(), Globals.EMPTY).text().strip();
      }
    }
    Set<String> known = new HashSet<>();
    searched.forEach(owner -> known.addAll(packages.getOrDefault(owner, Map.of()).keySet()));
    throw Problem.of(ErrorCode.NODE_NOT_FOUND, "There is no docs block named '%s'.", name)
        .suggesting(name, known)
        .toException();
  }
}
