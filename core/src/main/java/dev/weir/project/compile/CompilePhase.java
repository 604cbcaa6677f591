package dev.weir.project.compile;

import dev.weir.base.EngineKind;
import dev.weir.jinja.Globals;
import dev.weir.jinja.value.Values;
import dev.weir.project.context.Phase;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.relation.RelationObject;
import dev.weir.project.yaml.Yaml;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives a template the real relations and the lake.
 *
 * @param packageName whose nodes a {@code ref()} prefers
 * @param inputs gives the relation that stands for a node which the template names
 * @param names what this kind of rendering adds to the context, or puts in the place of a name
 * @param configured gives the node's config with dbt's defaults
 */
record CompilePhase(
    Surroundings surroundings,
    EngineKind engine,
    String packageName,
    Warehouse warehouse,
    BiFunction<RelationNode, Reference, RelationObject> inputs,
    Globals names,
    Supplier<Object> configured,
    UnitTest.Overrides overrides)
    implements Phase {

  @Override
  public boolean executes() {
    return true;
  }

  @Override
  public RelationObject relation(Reference reference) {
    return inputs.apply(surroundings.resolve(reference, packageName), reference);
  }

  /** The config was settled when the node was parsed. */
  @Override
  public void configure(Map<String, Yaml> values) {}

  @Override
  public Object config() {
    return configured.get();
  }

  @Override
  public @Nullable Object provided(String name) {
    return switch (name) {
      case "graph" -> surroundings.graph().whole();
      case "selected_resources" -> Values.from(surroundings.selected());
      default -> names.resolve(name);
    };
  }
}
