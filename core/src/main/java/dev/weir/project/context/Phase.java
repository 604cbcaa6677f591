package dev.weir.project.context;

import dev.weir.base.EngineKind;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.relation.RelationObject;
import dev.weir.project.yaml.Yaml;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What differs between the two times that a node's template is rendered: once to learn its config
 * and its parents, and once to get its SQL.
 */
public interface Phase {
  /** The value of {@code execute}: false while parsing. */
  boolean executes();

  /** The engine whose SQL the template is to give. */
  EngineKind engine();

  /** Whether a missing macro or variable is an error now. If not, a later phase reports it. */
  default boolean isStrict() {
    return executes();
  }

  /** What {@code ref()} or {@code source()} gives. */
  RelationObject relation(Reference reference);

  /** Hears a call of {@code config()}. */
  void configure(Map<String, Yaml> values);

  default Warehouse warehouse() {
    return new NoWarehouse();
  }

  /** A name that this phase adds to the context, or knows more about. */
  default @Nullable Object provided(String name) {
    return null;
  }

  /** The config in the node's dictionary, if it is to be had without making all of that. */
  default @Nullable Object config() {
    return null;
  }

  default UnitTest.Overrides overrides() {
    return UnitTest.Overrides.NONE;
  }
}
