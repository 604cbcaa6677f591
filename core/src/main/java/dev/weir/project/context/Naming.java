package dev.weir.project.context;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.jinja.Globals;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Values;
import dev.weir.project.macro.Macro;
import dev.weir.project.macro.Macros;
import dev.weir.project.manifest.Address;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.template.Namespace;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Asks the {@code generate_*_name} macros where a node is built. Threads may share it. */
public final class Naming {
  private static final String ALIAS_MACRO = "generate_alias_name";

  private final ProjectContext project;

  /** Answers that were given without a look at the node, and so hold for every node. */
  private final Map<List<Object>, String> general = new ConcurrentHashMap<>();

  public Naming(ProjectContext project) {
    this.project = project;
  }

  /** The node at its address. As in dbt, each macro sees what those before it have decided. */
  public Definition place(ResourceType type, Definition unplaced) {
    Address first = unplaced.address();
    String database = generate("database", type, unplaced);
    Definition node = unplaced.at(project.address(database, first.schema(), unplaced.name()));
    String schema = generate("schema", type, node);
    node = node.at(project.address(database, schema, unplaced.name()));
    return keepsItsName(node)
        ? node
        : node.at(project.address(database, schema, generate("alias", type, node)));
  }

  /** Whether the alias is left to the built-in macro, and that has nothing to add to the name. */
  private boolean keepsItsName(Definition node) {
    Macros macros = project.macros();
    return node.version().isEmpty()
        && node.config().find("alias").isEmpty()
        && Objects.requireNonNull(macros.visible(node.packageName(), ALIAS_MACRO)).isBuiltIn()
        && Objects.requireNonNull(
                macros.dispatch(
                    project.settings().name(),
                    ALIAS_MACRO,
                    Macro.BUILT_IN_PACKAGE,
                    project.usualEngine()))
            .isBuiltIn()
        && node.name().equals(node.name().strip());
  }

  private String generate(String part, ResourceType type, Definition node) {
    String name = "generate_" + part + "_name";
    Macro macro = Objects.requireNonNull(project.macros().visible(node.packageName(), name));
    Optional<String> custom = node.config().find(part).map(Yaml::text);
    List<Object> question = List.of(part, node.packageName(), custom);
    String known = general.get(question);
    if (known != null) {
      return known;
    }
    AtomicBoolean looked = new AtomicBoolean();
    Globals fields =
        field -> {
          looked.set(true);
          return new NodeFields(type, node).field(field);
        };
    NodeContext context =
        new NodeContext(project, type, node, new NamingPhase(project.usualEngine()))
            .inPackageOf(macro);
    Object answer =
        context.call(
            macro, Arguments.of(Values.from(custom.orElse(null)), new Namespace("node", fields)));
    String text = answer == None.NONE ? "" : Values.str(answer).strip();
    if (text.isEmpty() && part.equals("database")) {
      text = node.address().database();
    } else if (text.isEmpty()) {
      throw Problem.of(ErrorCode.INVALID_CONFIG, "%s gave no name for %s.", name, node.id())
          .at(macro.isBuiltIn() ? node.origin().location() : macro.location())
          .toException();
    }
    if (!looked.get() && !context.hasShownNode()) {
      general.put(question, text);
    }
    return text;
  }
}
