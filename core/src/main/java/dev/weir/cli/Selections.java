package dev.weir.cli;

import dev.weir.cli.arguments.Arguments;
import dev.weir.cli.arguments.Flag;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.select.IndirectSelection;
import dev.weir.project.select.Selector;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Turns dbt's selection flags into values. */
final class Selections {
  /** dbt's words, since a script may exclude a type that no Weir project has. */
  private static final List<String> TYPE_WORDS =
      List.of(
          "model",
          "seed",
          "source",
          "test",
          "analysis",
          "snapshot",
          "unit_test",
          "exposure",
          "metric",
          "semantic_model",
          "saved_query",
          "function",
          "default",
          "all");

  private Selections() {}

  static Selector selector(Arguments arguments) {
    String mode =
        arguments.choice(
            Flag.INDIRECT_SELECTION, List.of("eager", "buildable", "cautious", "empty"));
    return new Selector(
        arguments.values(Flag.SELECT),
        arguments.values(Flag.EXCLUDE),
        arguments.has(Flag.INDIRECT_SELECTION)
            ? Optional.of(IndirectSelection.valueOf(mode.toUpperCase(Locale.ROOT)))
            : Optional.empty(),
        arguments.value(Flag.SELECTOR));
  }

  static Set<ResourceType> resourceTypes(Arguments arguments) {
    Set<ResourceType> types =
        named(
            arguments.has(Flag.RESOURCE_TYPE)
                ? arguments.choices(Flag.RESOURCE_TYPE, TYPE_WORDS)
                : List.of("default"));
    types.removeAll(named(arguments.choices(Flag.EXCLUDE_RESOURCE_TYPE, TYPE_WORDS)));
    return types;
  }

  private static Set<ResourceType> named(List<String> words) {
    Set<ResourceType> types = EnumSet.noneOf(ResourceType.class);
    for (ResourceType type : ResourceType.values()) {
      if (words.contains(type.word())
          || words.contains("all")
          || (words.contains("default") && type != ResourceType.ANALYSIS)) {
        types.add(type);
      }
    }
    return types;
  }
}
