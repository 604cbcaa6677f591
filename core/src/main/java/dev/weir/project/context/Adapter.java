package dev.weir.project.context;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.project.macro.Macro;
import dev.weir.project.macro.Macros;
import dev.weir.project.refusal.NotSupported;
import java.util.HashSet;
import java.util.Set;

/** dbt's {@code adapter}. */
record Adapter(MacroScope scope, Phase phase) implements TemplateObject {
  @Override
  public String typeName() {
    return "adapter";
  }

  @Override
  public Callable attribute(String name) {
    return switch (name) {
      case "dispatch" -> this::dispatch;
      case "type" -> arguments -> arguments.none(name, "duckdb");
      case "quote" ->
          arguments -> Sql.identifier(arguments.bind(name, "identifier").text("identifier"));
      case "has_table" -> this::hasTable;
      default -> throw NotSupported.feature("adapter." + name, null);
    };
  }

  private Object hasTable(Arguments arguments) {
    Parameters parameters = arguments.bind("has_table", "relation");
    RelationObject relation = parameters.get("relation", RelationObject.class, "a relation");
    return phase
        .warehouse()
        .find(relation.name())
        .filter(entry -> entry.kind() == Warehouse.Kind.TABLE)
        .isPresent();
  }

  private Object dispatch(Arguments arguments) {
    Parameters parameters = arguments.bind("dispatch", "macro_name", "macro_namespace");
    String name = parameters.text("macro_name");
    String namespace = parameters.optionalText("macro_namespace");
    Macros macros = scope.macros();
    Macro macro = macros.dispatch(scope.packageName(), name, namespace);
    if (macro != null) {
      return scope.callable(macro);
    }
    if (namespace == null || namespace.equals(Macro.BUILT_IN_PACKAGE)) {
      MacroScope.refuseIfPlanned(name);
    }
    Set<String> known = new HashSet<>(macros.visibleNames(scope.packageName()));
    if (namespace != null) {
      known.addAll(macros.names(namespace));
    }
    throw Problem.of(
            ErrorCode.TEMPLATE_ERROR,
            "adapter.dispatch found neither duckdb__%s nor default__%s.",
            name,
            name)
        .suggesting("default__" + name, known)
        .toException();
  }
}
