package dev.weir.project.compile;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.weir.jinja.builtin.Members;
import dev.weir.jinja.library.Library;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.Values;
import dev.weir.project.artifacts.NodeDictionary;
import dev.weir.project.context.NodeContext;
import dev.weir.project.context.Phase;
import dev.weir.project.context.Warehouse;
import dev.weir.project.files.TargetFiles;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Hook;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.relation.RelationObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One rendering on a node's behalf, while it is set up. For one thread. */
final class Rendering {
  private final Surroundings surroundings;
  private final Node node;
  private final Warehouse warehouse;
  private final Map<String, Object> names = new HashMap<>();
  private UnitTest.Overrides overrides = UnitTest.Overrides.NONE;
  private @Nullable Dict model;
  private @Nullable Object config;

  Rendering(Surroundings surroundings, Node node, Warehouse warehouse) {
    this.surroundings = surroundings;
    this.node = node;
    this.warehouse = warehouse;
  }

  /** Adds a name to the context, or replaces one. */
  @CanIgnoreReturnValue
  Rendering with(String name, Object value) {
    names.put(name, value);
    return this;
  }

  @CanIgnoreReturnValue
  Rendering overriding(UnitTest.Overrides replacements) {
    overrides = replacements;
    return this;
  }

  Node node() {
    return node;
  }

  Warehouse warehouse() {
    return warehouse;
  }

  /** The template's {@code model}. What is put into it, the template sees. */
  Dict model() {
    if (model == null) {
      model = surroundings.graph().node(node);
    }
    return model;
  }

  NodeContext context(BiFunction<RelationNode, Reference, RelationObject> inputs) {
    Definition definition = node.definition();
    Phase phase =
        new CompilePhase(
            surroundings,
            surroundings.engineOf(node),
            definition.packageName(),
            warehouse,
            inputs,
            this::resolve,
            this::config,
            overrides);
    return new NodeContext(surroundings.project(), node.resourceType(), definition, phase);
  }

  /** Every generic test reads its config, and few templates read the rest of their dictionary. */
  private Object config() {
    if (model != null || !(node instanceof SqlNode)) {
      return Members.item(model(), "config");
    }
    if (config == null) {
      config = Library.from(NodeDictionary.configOf(node));
    }
    return config;
  }

  private @Nullable Object resolve(String name) {
    if (names.containsKey(name)) {
      return names.get(name);
    }
    return switch (name) {
      case "model" -> model();
      case "this" -> surroundings.own(node);
      case "pre_hooks" -> hooks(Hook.When.PRE);
      case "post_hooks" -> hooks(Hook.When.POST);
      case "write" -> (Callable) arguments -> write(Values.str(arguments.only(name, "payload")));
      default -> null;
    };
  }

  private List<Object> hooks(Hook.When when) {
    return node.config().hooks(when).stream()
        .map(hook -> new Dict().put("sql", hook.sql()).put("transaction", hook.transaction()))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** Leaves text under {@code target/run}, where dbt keeps the statement that builds a node. */
  private String write(String text) {
    Definition definition = node.definition();
    Path folder = surroundings.project().settings().targetDirectory().resolve("run");
    TargetFiles.write(
        folder.resolve(definition.packageName()).resolve(definition.origin().outputFile()), text);
    return "";
  }
}
