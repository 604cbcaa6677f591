package dev.weir.project.compile;

import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.project.context.NodeContext;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Reference;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.relation.RelationObject;
import dev.weir.project.yaml.Yaml;
import java.util.HashMap;
import java.util.Map;

/** Renders a model for a unit test, so that it reads the given rows and nothing else. */
final class UnitQuery {
  private final Surroundings surroundings;
  private final UnitTest.Overrides overrides;
  private final UnitInputs inputs;

  UnitQuery(
      Surroundings surroundings,
      EngineKind engine,
      Map<String, String> given,
      UnitTest.Overrides overrides,
      Warehouse warehouse) {
    this.surroundings = surroundings.on(engine);
    this.overrides = overrides;
    this.inputs = new UnitInputs(given, warehouse, engine);
  }

  CompiledSql of(Model model) {
    return inputs.before(CubeQuery.around(render(model), model, surroundings.engineOf(model)));
  }

  private CompiledSql render(Model model) {
    // What the lake holds must not decide the test, so a model is on its first run unless told.
    Map<String, Yaml> macros = new HashMap<>(overrides.macros());
    if (!macros.containsKey("dbt.is_incremental")) {
      macros.putIfAbsent("is_incremental", Yaml.of("", false, model.location()));
    }
    String self = inputs.isGiven(model) ? name(model, model.location()) : "this_is_not_given";
    NodeContext context =
        new Rendering(surroundings, model, inputs)
            .overriding(new UnitTest.Overrides(macros, overrides.vars(), overrides.environment()))
            .with("this", surroundings.own(model).readFrom(self))
            .context(this::input);
    return CompiledSql.of(context.render(model.code().raw()), model.location(), context.engine());
  }

  private RelationObject input(RelationNode node, Reference reference) {
    return surroundings.own(node).readFrom(name(node, reference.location()));
  }

  /** An ephemeral model that is not given is rendered in its turn. */
  private String name(RelationNode node, Location place) {
    return inputs.name(
        node,
        () -> {
          if (node instanceof Model model && model.isEphemeral()) {
            return render(model);
          }
          throw Problem.of(
                  ErrorCode.INVALID_CONFIG, "The unit test gives no rows for %s.", node.name())
              .at(place)
              .withHint("Add it under 'given'. With 'rows: []' it is empty.")
              .toException();
        });
  }
}
