package dev.weir.project.context;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Tuple;
import dev.weir.jinja.value.Values;
import dev.weir.project.macro.Macro;
import dev.weir.project.macro.Macros;
import dev.weir.project.relation.ColumnClass;
import dev.weir.project.relation.RelationClass;
import dev.weir.project.result.ResultTable;
import dev.weir.project.template.Namespace;
import dev.weir.project.yaml.Yaml;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** dbt's {@code adapter}. As in dbt, what changes a relation goes through a macro of that name. */
record Adapter(ProjectContext project, MacroScope scope, Phase phase, StoredResults results)
    implements TemplateObject {
  @Override
  public String typeName() {
    return "adapter";
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "Relation" -> new RelationClass(phase.engine());
      case "Column" -> new ColumnClass(phase.engine());
      case "behavior" -> new Namespace(name, this::behavior);
      case "config" -> project.configuration();
      default -> method(name);
    };
  }

  private @Nullable Callable method(String name) {
    return switch (name) {
      case "dispatch" -> this::dispatch;
      case "type" -> call -> call.none(name, phase.engine().word());
      case "quote" -> call -> quote(call.only(name, "identifier"));
      case "quote_as_configured" ->
          call -> quote(call.bind(name, "identifier", "quote_key").get("identifier"));
      case "quote_seed_column" ->
          call -> quote(call.bind(name, "column", "quote_config").get("column"));
      case "execute", "add_query" ->
          call -> execute(call.bind(name, "sql", "auto_begin", "fetch", "limit"));
      case "convert_type" -> call -> convertType(call.bind(name, "agate_table", "col_idx"));
      case "create_schema", "drop_schema", "drop_relation", "truncate_relation" ->
          call -> change(name, call.only(name, "relation"));
      case "rename_relation" ->
          call -> {
            Parameters given = call.bind(name, "from_relation", "to_relation");
            return change(name, given.get("from_relation"), given.get("to_relation"));
          };
      case "commit", "commit_if_has_connection" ->
          call -> {
            phase.warehouse().execute("commit");
            return "";
          };
      // Text has no length to widen, and there is no cache of relations.
      case "expand_target_column_types",
          "cache_added",
          "cache_dropped",
          "cache_renamed",
          "verify_database" ->
          call -> "";
      case "is_motherduck", "is_ducklake", "disable_transactions" -> call -> false;
      case "valid_incremental_strategies" ->
          call -> Values.from(List.of("append", "delete+insert", "merge", "microbatch"));
      case "get_incremental_strategy_macro" ->
          call -> strategy(call.bind(name, "model_context", "strategy"));
      case "warn_once" -> call -> warnOnce(Values.str(call.only(name, "msg")));
      default -> new Lookups(project, scope, phase).find(name);
    };
  }

  private String quote(Object identifier) {
    return phase.engine().identifier(Values.str(identifier));
  }

  /** A flag of dbt_project.yml. Its {@code no_warn} is its value too. */
  private Object behavior(String flag) {
    boolean isOn = project.settings().projectFlag(flag).map(Yaml::flag).orElse(false);
    return new TemplateObject() {
      @Override
      public String typeName() {
        return "BehaviorFlag";
      }

      @Override
      public @Nullable Object attribute(String name) {
        return name.equals("no_warn") ? isOn : null;
      }

      @Override
      public boolean truthy() {
        return isOn;
      }
    };
  }

  private Object execute(Parameters parameters) {
    String sql = Values.str(parameters.get("sql"));
    Warehouse.Result result = Warehouse.Result.EMPTY;
    if (parameters.flag("fetch")) {
      result = phase.warehouse().query(sql);
    } else if (!sql.isBlank()) {
      phase.warehouse().execute(sql);
    }
    long limit = parameters.integer("limit", 0);
    if (limit > 0) {
      result = new Warehouse.Result(result.fields(), result.rows().stream().limit(limit).toList());
    }
    return Tuple.of(StoredResults.Response.OK, results.table(result));
  }

  private static Object convertType(Parameters parameters) {
    return parameters
        .get("agate_table", ResultTable.class, "a query's result")
        .sqlType(parameters.get("col_idx"));
  }

  private Object change(String macro, Object... relations) {
    if (phase.executes()) {
      scope.named(macro).call(Arguments.of(relations));
    }
    return "";
  }

  private Object strategy(Parameters parameters) {
    return phase.executes()
        ? scope.incrementalStrategy(parameters.text("strategy", "default"))
        : None.NONE;
  }

  private String warnOnce(String message) {
    if (phase.executes()) {
      project.warnOnce(Problem.of(ErrorCode.NOT_SUPPORTED, "%s", message));
    }
    return "";
  }

  private Object dispatch(Arguments arguments) {
    Parameters parameters = arguments.bind("dispatch", "macro_name", "macro_namespace");
    String name = parameters.text("macro_name");
    String namespace = parameters.optionalText("macro_namespace");
    Macros macros = scope.macros();
    Macro macro = macros.dispatch(scope.packageName(), name, namespace, phase.engine());
    if (macro != null) {
      return scope.callable(macro);
    }
    Set<String> known = new HashSet<>(macros.visibleNames(scope.packageName()));
    if (namespace != null) {
      known.addAll(macros.names(namespace));
    }
    throw Problem.of(
            ErrorCode.TEMPLATE_ERROR,
            "adapter.dispatch found neither %s__%s nor default__%s.",
            phase.engine().word(),
            name,
            name)
        .suggesting("default__" + name, known)
        .toException();
  }
}
