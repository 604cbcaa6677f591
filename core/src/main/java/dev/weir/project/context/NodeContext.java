package dev.weir.project.context;

import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.jinja.Globals;
import dev.weir.jinja.Rendered;
import dev.weir.jinja.Renderer;
import dev.weir.jinja.Template;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateException;
import dev.weir.jinja.value.Values;
import dev.weir.project.macro.Macro;
import dev.weir.project.macro.Macros;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.refusal.NotSupported;
import dev.weir.project.template.Namespace;
import dev.weir.project.template.Templates;
import dev.weir.project.template.Vars;
import dev.weir.project.yaml.Yaml;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One rendering of one node, on one thread. Names are resolved as they are used, so a context costs
 * nothing to make. Each fault leaves as a {@code WeirException}.
 */
public final class NodeContext implements Globals {
  private static final int MAX_VAR_DEPTH = 32;

  private final ProjectContext project;
  private final ResourceType type;
  private final Definition node;
  private final String packageName;
  private final Phase phase;
  private final Renderer renderer;
  private final MacroScope scope;
  private @Nullable String lastUndefined;
  private int varDepth;
  private boolean nodeShown;

  public NodeContext(ProjectContext project, ResourceType type, Definition node, Phase phase) {
    this(project, type, node, node.packageName(), phase);
  }

  /** A context that sees the macros and vars of some package other than the node's. */
  NodeContext(
      ProjectContext project, ResourceType type, Definition node, String packageName, Phase phase) {
    this.project = project;
    this.packageName = packageName;
    this.type = type;
    this.node = node;
    this.phase = phase;
    renderer = new Renderer(phase.isStrict() ? Templates.STRICT : Templates.LENIENT);
    scope = new MacroScope(project.macros(), packageName, renderer, this);
  }

  /** Renders the text of the node's file. */
  public Rendered render(String source) {
    return at(place(), () -> renderer.render(Template.parse(source, place().file()), this));
  }

  /** Calls a macro on the node's behalf. */
  public Object call(Macro macro, Arguments arguments) {
    return at(place(), () -> scope.callable(macro).call(arguments));
  }

  /** The value of a template in a YAML file. */
  public Object evaluate(String source, Location location) {
    return at(
        location,
        () -> renderer.evaluate(Template.parse(source, Templates.position(location)), this));
  }

  /** The ids of the macros that the node has called itself so far. */
  public List<String> usedMacros() {
    return scope.used();
  }

  /** Whether a template has used a name that tells this node from others of its package. */
  boolean hasShownNode() {
    return nodeShown;
  }

  private Definition shownNode() {
    nodeShown = true;
    return node;
  }

  private Location place() {
    return node.origin().location();
  }

  private <T> T at(Location location, Supplier<T> work) {
    try {
      return work.get();
    } catch (TemplateException failure) {
      Problem problem = Templates.problem(failure, location);
      String name = lastUndefined;
      if (name != null && failure.reason().startsWith("'" + name + "'")) {
        Set<String> known = new HashSet<>(project.macros().visibleNames(packageName));
        known.addAll(List.of("ref", "source", "config", "var", "env_var", "this", "target"));
        problem = problem.suggesting(name, known);
      }
      throw problem.toException(failure);
    }
  }

  @Override
  public @Nullable Object resolve(String name) {
    Macros macros = project.macros();
    Macro macro = macros.written(packageName, name);
    if (macro == null) {
      if (macros.isPackage(name)) {
        return scope.packageObject(name);
      }
      Object provided = provided(name);
      if (provided != null) {
        return provided;
      }
      macro = macros.inPackage(Macro.BUILT_IN_PACKAGE, name);
    }
    if (macro != null) {
      return scope.callable(macro);
    }
    MacroScope.refuseIfPlanned(name);
    lastUndefined = name;
    return null;
  }

  /** The names that are not macros. {@code builtins} shows them even where a macro hides one. */
  private @Nullable Object provided(String name) {
    return switch (name) {
      case "ref" -> (Callable) this::ref;
      case "source" -> (Callable) this::source;
      case "config" -> new ConfigObject(node, phase);
      case "var" ->
          new Vars(
              project.base(packageName).vars(),
              this::readVar,
              phase.isStrict() ? Vars.Missing.FAILS : Vars.Missing.IS_NONE);
      case "this" -> project.relation(shownNode().address());
      case "database" -> project.settings().target().database();
      case "schema" -> shownNode().address().relation().schema();
      case "model" -> new NodeFields(type, shownNode()).all();
      case "execute" -> phase.executes();
      case "project_name" -> project.settings().name();
      case "adapter" -> new Adapter(scope, phase);
      case "log" -> (Callable) messages()::log;
      case "print" -> (Callable) messages()::print;
      case "exceptions" -> new Namespace(name, messages()::exception);
      case "builtins" -> new Namespace(name, this::provided);
      case "context" -> new Namespace(name, this);
      default -> project.base(packageName).resolve(name);
    };
  }

  private Messages messages() {
    return new Messages(project.listener(), place());
  }

  /** As in dbt, a variable that is a string is itself a template. */
  private Object readVar(Yaml value) {
    if (!value.isText() || !Template.hasMarkup(value.text())) {
      return Values.from(value.plain());
    }
    if (varDepth == MAX_VAR_DEPTH) {
      throw new TemplateException("The variable '" + value.key() + "' is defined by itself.");
    }
    varDepth++;
    try {
      Template template = Template.parse(value.text(), Templates.position(value.location()));
      return renderer.render(template, this).text();
    } finally {
      varDepth--;
    }
  }

  private Object ref(Arguments arguments) {
    for (String version : List.of("version", "v")) {
      if (arguments.keywords().getOrDefault(version, None.NONE) != None.NONE) {
        throw NotSupported.feature("A ref() to a model version", null);
      }
    }
    boolean qualified = arguments.positional().size() > 1;
    Arguments names = Arguments.of(arguments.positional().toArray());
    Parameters parameters =
        qualified ? names.bind("ref", "package", "name") : names.bind("ref", "name");
    String owner = qualified ? parameters.optionalText("package") : null;
    return relation(Reference.Kind.REF, owner, parameters.text("name"), arguments);
  }

  private Object source(Arguments arguments) {
    Parameters parameters = arguments.bind("source", "source_name", "table_name");
    return relation(
        Reference.Kind.SOURCE,
        parameters.text("source_name"),
        parameters.text("table_name"),
        arguments);
  }

  private Object relation(
      Reference.Kind kind, @Nullable String qualifier, String name, Arguments call) {
    Location location = Templates.location(call.position(), place());
    return phase.relation(new Reference(kind, qualifier, name, location));
  }
}
