package dev.weir.server.catalog;

import dev.weir.project.manifest.Declaration;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.yaml.Yaml;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Who answers for a node: its {@code meta.owner}, or else the owner of its group. */
final class Owners {
  private final Manifest manifest;
  private final Map<String, String> byGroup = new HashMap<>();

  Owners(Manifest manifest) {
    this.manifest = manifest;
    for (Declaration group : manifest.nodes(Declaration.class)) {
      if (group.resourceType() == ResourceType.GROUP) {
        declared(group).ifPresent(owner -> byGroup.put(group.name(), owner));
      }
    }
  }

  Optional<String> of(Node node) {
    return node.config()
        .meta("owner")
        .flatMap(Owners::named)
        .or(() -> manifest.groupOf(node).map(byGroup::get));
  }

  /** The owner of a group or an exposure. */
  static Optional<String> declared(Declaration node) {
    return named(node.definition().properties().get("owner"));
  }

  /** Projects write a name, a list of them, or a mapping with a name and an address. */
  private static Optional<String> named(Yaml owner) {
    if (owner.isMapping()) {
      return named(owner.get("name")).or(() -> named(owner.get("email")));
    }
    if (owner.isList()) {
      return owner.items().stream()
          .flatMap(each -> named(each).stream())
          .reduce((first, next) -> first + ", " + next);
    }
    return owner.isNull() ? Optional.empty() : Optional.of(owner.text());
  }
}
