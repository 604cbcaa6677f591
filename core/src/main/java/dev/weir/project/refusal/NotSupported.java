package dev.weir.project.refusal;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.RelationNode;
import dev.weir.project.manifest.Source;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a project may hold that Weir does not support yet. Each list is refused by name. */
public final class NotSupported {
  public static final List<String> PROFILE_KEYS =
      words(
          "filesystems is_ducklake"
              + " module_paths plugins remote secrets use_credential_provider");

  /** The top-level keys of a properties file. */
  public static final List<String> SECTIONS = words("functions");

  public static final List<String> MATERIALIZATIONS = words("materialized_view");

  private NotSupported() {}

  /** The refusal of something that can start a sentence, such as "A Python model". */
  public static WeirException feature(String what, @Nullable Location location) {
    return Problem.of(ErrorCode.NOT_SUPPORTED, "%s is not supported yet.", what)
        .at(location)
        .toException();
  }

  /** Refuses any of the keys that a mapping sets to something. */
  public static void checkKeys(Yaml mapping, List<String> keys) {
    keys.forEach(key -> mapping.find(key).ifPresent(NotSupported::checkUnset));
  }

  /** Refuses a node that can stand in the graph and cannot be run. */
  public static void checkRunnable(Node node, Manifest manifest) {
    manifest.inventory().requireBound(node);
    if (node instanceof Model model) {
      if (model.isPython()) {
        throw leftOut("The Python model '" + model.name() + "'", model);
      }
      if (MATERIALIZATIONS.contains(model.materializationName())) {
        throw leftOut(
            "The materialization '"
                + model.materializationName()
                + "' of the model '"
                + model.name()
                + "'",
            model);
      }
    }
    for (RelationNode input : manifest.inputs(node)) {
      if (input instanceof Source source && source.load().isEmpty()) {
        source.config().findOrMeta("plugin").ifPresent(NotSupported::checkUnset);
      }
    }
  }

  private static WeirException leftOut(String what, Model model) {
    return feature(what, model.location())
        .problem()
        .withHint("To build the rest, add --exclude " + model.name() + "+ or disable the model.")
        .toException();
  }

  /** One warning for each config that some node sets and that has no meaning on Iceberg. */
  public static List<Problem> withoutMeaning(Manifest manifest) {
    List<Problem> problems = new ArrayList<>();
    for (String key : List.of("grants", "indexes")) {
      manifest.nodes(RelationNode.class).stream()
          .flatMap(node -> node.config().find(key).stream())
          .filter(NotSupported::asksForSomething)
          .findFirst()
          .ifPresent(
              first ->
                  problems.add(
                      Problem.of(
                              ErrorCode.NOT_SUPPORTED,
                              "Iceberg tables have no %s, so '%s' has no effect, here or elsewhere.",
                              key,
                              key)
                          .at(first.location())));
    }
    return problems;
  }

  private static void checkUnset(Yaml value) {
    if (asksForSomething(value)) {
      throw feature("'" + value.key() + "'", value.location());
    }
  }

  private static boolean asksForSomething(Yaml value) {
    if (value.isMapping()) {
      return value.entries().values().stream().anyMatch(NotSupported::asksForSomething);
    }
    if (value.isList()) {
      return value.items().stream().anyMatch(NotSupported::asksForSomething);
    }
    return !value.isNull() && !value.text().isBlank() && !Boolean.FALSE.equals(value.plain());
  }

  private static List<String> words(String text) {
    return List.copyOf(Arrays.asList(text.split(" ", -1)));
  }
}
