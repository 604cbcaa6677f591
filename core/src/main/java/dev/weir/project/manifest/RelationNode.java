package dev.weir.project.manifest;

import dev.weir.base.RelationName;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.project.loads.Pii;
import dev.weir.project.loads.Retain;
import java.util.Optional;

/** A node that {@code ref()} or {@code source()} can name. */
public sealed interface RelationNode extends Node permits Model, Seed, Snapshot, Source {
  /** Where the node lies in the lake. An ephemeral model has a name too, but nothing is there. */
  default RelationName relation() {
    return definition().address().relation();
  }

  /** The personal columns of the node's config. */
  default Pii configuredPii() {
    return Pii.inConfig(config().findOrMeta("pii"));
  }

  /** The personal columns that the node names itself. A load names those of its source. */
  default Pii pii() {
    Pii own = configuredPii();
    return this instanceof Source source ? source.load().map(LoadDefinition::pii).orElse(own) : own;
  }

  /** How long the node's rows stay. */
  default Optional<Retain> retain() {
    Optional<Retain> loaded =
        this instanceof Source source
            ? source.load().flatMap(LoadDefinition::retain)
            : Optional.empty();
    return loaded.or(
        () ->
            config()
                .find("retain")
                .or(() -> config().meta("retain").filter(Retain::isMeant))
                .map(value -> Retain.of(value, config().findOrMeta("event_time"))));
  }

  /** Whether a window of time narrows it. */
  default boolean hasEventTime() {
    return config().find("event_time").isPresent()
        || (this instanceof Source source
            && source.load().map(LoadDefinition::eventTime).isPresent());
  }
}
