package dev.weir.project.parse;

import dev.weir.base.Location;
import dev.weir.project.files.ProjectFile;
import dev.weir.project.manifest.Origin;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.template.Templates;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The text from which one node is made: a whole file, or a part of one.
 *
 * @param name that of the file or of the part, before a version renames the node
 * @param folders the parts of the fqn between the package and the name
 * @param text reads the template; a seed has none
 */
record Blueprint(
    ResourceType type,
    String packageName,
    String name,
    List<String> folders,
    Origin origin,
    ProjectFile file,
    Supplier<String> text) {
  static Blueprint of(ResourceType type, ProjectFile file) {
    List<String> folders = new ArrayList<>(file.folders());
    String path = file.path();
    if (type == ResourceType.ANALYSIS) {
      folders.add(0, type.word());
      path = type.word() + "/" + path;
    }
    Origin origin = new Origin(file.location(), file.file(), path, null);
    return new Blueprint(type, file.owner().name(), file.stem(), folders, origin, file, file::read);
  }

  /** The {@code snapshot} blocks of a file. */
  static List<Blueprint> snapshotsIn(ProjectFile file) {
    Location place = file.location();
    List<String> folders = new ArrayList<>(file.folders());
    folders.add(file.stem());
    return Templates.at(
            place,
            () -> dev.weir.jinja.Definition.scan(file.read(), place.file(), Set.of("snapshot")))
        .stream()
        .map(
            block ->
                new Blueprint(
                    ResourceType.SNAPSHOT,
                    file.owner().name(),
                    block.name(),
                    folders,
                    new Origin(
                        Templates.location(block.position(), place),
                        file.file(),
                        file.path(),
                        null),
                    file,
                    block::bodySource))
        .toList();
  }

  /** The snapshot that an entry of a properties file makes of its {@code relation}. */
  static Blueprint snapshotOf(Properties properties) {
    ProjectFile file = properties.file();
    Yaml relation = properties.entry().require("relation");
    Calls.read(relation);
    String path = file.path() + "/" + properties.name() + ".sql";
    return new Blueprint(
        ResourceType.SNAPSHOT,
        properties.packageName(),
        properties.name(),
        file.folders(),
        new Origin(relation.location(), file.file(), path, null),
        file,
        () -> "select * from {{ " + relation.text() + " }}");
  }

  /** The fqn of the node, unless it is a version of a model. */
  List<String> fqn() {
    return fqn(List.of(name));
  }

  List<String> fqn(List<String> ending) {
    return Stream.of(List.of(packageName), folders, ending).flatMap(List::stream).toList();
  }
}
