package dev.weir.project.compile;

import dev.weir.base.RelationName;
import dev.weir.lake.Lenders;
import dev.weir.project.manifest.Address;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Source;
import dev.weir.project.parse.ProjectParser;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.settings.RunFlags;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where {@code --defer} reads a node: in this lake, or in that of another target. Thread-safe. */
final class Deferral {
  private final ProjectSettings settings;
  private @Nullable ProjectSettings lender;
  private @Nullable Map<String, Address> parsed;

  Deferral(ProjectSettings settings) {
    this.settings = settings;
  }

  /**
   * @param exists whether a relation can be read
   */
  Optional<Address> of(RelationNode node, Predicate<RelationName> exists) {
    RunFlags flags = settings.options().flags();
    if (!flags.has(RunFlags.Switch.DEFER)
        || (node instanceof Source source && source.externalLocation().isPresent())) {
      return Optional.empty();
    }
    Optional<String> target = settings.deferTarget();
    if (target.isEmpty()) {
      return node instanceof Source ? Optional.empty() : settings.state().deferred(node.id());
    }
    boolean hasState = flags.state().isPresent() || flags.deferState().isPresent();
    return (hasState ? settings.state().deferred(node.id()) : parsed(target.get(), node))
        .map(address -> address.relation())
        .map(name -> sharesLake(target.get()) ? name : Lenders.lent(name, target.get()))
        .filter(exists)
        .map(name -> new Address(settings.target().database(), name.schema(), name));
  }

  private boolean sharesLake(String target) {
    return lender(target).lake().isSameLakeAs(settings.lake());
  }

  /** With no manifest, a node is taken to be where this project would build it for the target. */
  private synchronized Optional<Address> parsed(String target, RelationNode node) {
    if (parsed == null) {
      Map<String, Address> addresses = new HashMap<>();
      for (Node each : ProjectParser.parse(lender(target), event -> {}).manifest().nodes()) {
        if (each instanceof RelationNode) {
          addresses.put(each.id(), each.definition().address());
        }
      }
      parsed = addresses;
    }
    return Optional.ofNullable(parsed.get(node.id()));
  }

  private synchronized ProjectSettings lender(String target) {
    if (lender == null) {
      lender = settings.lending(target);
    }
    return lender;
  }
}
