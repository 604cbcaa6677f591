package dev.weir.project.relation;

import dev.weir.base.EngineKind;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.None;
import dev.weir.jinja.value.Parameters;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.jinja.value.Values;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** dbt's {@code api.Relation}. */
public record RelationClass(EngineKind engine) implements TemplateObject {
  @Override
  public String typeName() {
    return "Relation";
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "create" -> (Callable) this::create;
      case "add_ephemeral_prefix" ->
          (Callable) call -> RelationObject.CTE_PREFIX + Values.str(call.only(name, "name"));
      case "Table", "View", "CTE", "External" -> name.toLowerCase(Locale.ROOT);
      case "MaterializedView" -> "materialized_view";
      default -> null;
    };
  }

  private Object create(Arguments arguments) {
    Parameters parameters =
        arguments.bind(
            "Relation.create",
            "database",
            "schema",
            "identifier",
            "type",
            "quote_policy",
            "include_policy");
    RelationObject relation =
        RelationObject.create(
            parameters.get("database", None.NONE),
            parameters.get("schema", None.NONE),
            parameters.get("identifier", None.NONE));
    return relation
        .on(engine)
        .incorporate(Dict.of(arguments.keywords()))
        .ofType(parameters.get("type", None.NONE));
  }
}
