package dev.weir.model;

import dev.weir.lake.Relations;
import dev.weir.model.incremental.DimensionTable;
import dev.weir.plan.Recipe;
import dev.weir.project.loads.Rule;
import dev.weir.project.manifest.Model;
import dev.weir.write.Rules;

/** Adds to a model's recipe the SQL in its settings that decides which rows its table gets. */
public final class ModelRecipes {
  private ModelRecipes() {}

  public static Recipe extend(Recipe recipe, Model model, Rules rules, Relations lake) {
    Recipe screened =
        rules.that(Rule.Otherwise.QUARANTINE).all().isEmpty()
            ? recipe
            : recipe.alsoReading(rules.facts(), lake);
    return DimensionTable.deletion(model)
        .map(when -> screened.alsoReading(rules.session().analyse("select " + when), lake))
        .orElse(screened);
  }
}
