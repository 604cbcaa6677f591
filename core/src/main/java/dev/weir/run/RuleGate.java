package dev.weir.run;

import dev.weir.base.Ledger;
import dev.weir.base.RelationName;
import dev.weir.lake.Stage;
import dev.weir.model.ModelQuarantine;
import dev.weir.model.ModelQuarantine.Extent;
import dev.weir.model.ModelRecipes;
import dev.weir.model.incremental.DimensionTable;
import dev.weir.plan.Recipe;
import dev.weir.project.loads.Rule;
import dev.weir.project.loads.Rule.Otherwise;
import dev.weir.project.manifest.Model;
import dev.weir.write.Companions;
import dev.weir.write.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Holds one model to its rules. Those that quarantine screen the rows as they are written. The
 * others check the staged table, so they do not depend on whether it was computed or reused.
 */
record RuleGate(Model model, NodeBuild build, Rules rules) {

  static RuleGate of(Model model, NodeBuild build) {
    return new RuleGate(
        model, build, new Rules(build.session(), model.relation(), build.attempt().rules(model)));
  }

  /** A recipe with all that decides which rows are set aside or deleted. */
  Recipe extend(Recipe recipe) {
    Recipe whole = ModelRecipes.extend(recipe, model, rules, build.attempt().stage());
    build.report().read(whole.inputs().keySet());
    return whole;
  }

  /** Has the rows of a query written that no rule sets aside. */
  void write(String query, Extent extent, Consumer<String> write) {
    writeCounted(
        query,
        extent,
        kept -> {
          write.accept(kept);
          if (!quarantines()) {
            return Optional.empty();
          }
          long rows = build.session().count(kept);
          return Optional.of(Ledger.allInserted(rows));
        });
  }

  /** As {@link #write}, for a write that may tell where the rows went. */
  void writeCounted(String rows, Extent extent, Function<String, Optional<Ledger>> write) {
    Stage stage = build.attempt().stage();
    String query = build.withoutForgotten(rows);
    List<Ledger> written = new ArrayList<>();
    Consumer<String> counted = kept -> write.apply(kept).ifPresent(written::add);
    long quarantined = 0;
    if (quarantines()) {
      quarantined =
          new ModelQuarantine(rules, stage, build.attempt().loadedAt())
              .screen(query, DimensionTable.deletion(model).orElse("false"), extent, counted);
    } else {
      counted.accept(query);
      if (extent == Extent.WHOLE && hasQuarantine()) {
        stage.drop(model.relation().quarantine());
      }
    }
    for (Ledger ledger : written) {
      build.report().ledger(ledger.withQuarantined(quarantined));
    }
  }

  /** Checks the staged relation as its hooks have left it, and reports what is in quarantine. */
  void checkRelation() {
    if (rules.all().isEmpty()) {
      return;
    }
    StepReport report = build.report();
    report.read(rules.facts().relations());
    String rows = "select * from " + build.session().dialect().relation(model.relation());
    for (Rule rule : rules.all()) {
      if (rule.otherwise() != Otherwise.QUARANTINE) {
        rules
            .judge(model.name(), rule, rule.otherwise(), rows, rules.failing(rule, rows))
            .ifPresent(report::found);
      } else if (hasQuarantine()) {
        rules.inQuarantine(model.name(), rule).ifPresent(report::found);
      }
    }
  }

  private boolean quarantines() {
    return !rules.that(Otherwise.QUARANTINE).all().isEmpty();
  }

  private boolean hasQuarantine() {
    RelationName table = model.relation().quarantine();
    Stage stage = build.attempt().stage();
    return stage.find(table).isPresent() && Companions.of(model.relation(), stage).contains(table);
  }
}
