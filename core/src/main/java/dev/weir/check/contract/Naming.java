package dev.weir.check.contract;

import dev.weir.base.RelationName;
import dev.weir.project.manifest.Model;
import dev.weir.project.settings.ProjectSettings;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/**
 * The circumstances in which a model got the name of its relation. Under others, the same files may
 * rightly build another relation and leave this one alone. Its parts are a stored format.
 *
 * @param schema the target's
 * @param variables the names of those, of {@code --vars} or the environment, whose value is a part
 *     of the relation's name that neither the target nor the model explains
 */
public record Naming(
    String project, String target, String schema, String model, List<String> variables) {
  public static Naming of(Model model, ProjectSettings settings) {
    return of(model.name(), model.relation(), settings);
  }

  static Naming of(String model, RelationName relation, ProjectSettings settings) {
    String schema = settings.target().schema();
    String whole = words(relation.toString());
    String explained = words(schema + "." + model);
    SortedSet<String> variables = new TreeSet<>();
    BiConsumer<String, String> consider =
        (name, value) -> {
          String part = words(value);
          if (!part.isBlank() && whole.contains(part) && !explained.contains(part)) {
            variables.add(name);
          }
        };
    settings.options().environment().forEach(consider);
    settings.commandVars().forEach((name, value) -> consider.accept(name, "" + value.plain()));
    return new Naming(
        settings.name(), settings.target().name(), schema, model, List.copyOf(variables));
  }

  private static String words(String text) {
    return (" " + text.toLowerCase(Locale.ROOT) + " ").replaceAll("[-_. ]+", " ");
  }
}
