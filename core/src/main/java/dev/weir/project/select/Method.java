package dev.weir.project.select;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.project.files.Wildcards;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.Origin;
import dev.weir.project.manifest.Source;
import dev.weir.project.manifest.UnitTest;
import dev.weir.project.manifest.Version;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A way to pick nodes. Each gives a node some names, and a value picks the nodes with a name that
 * it matches.
 *
 * @param keys what follows {@code config.}
 */
record Method(Kind kind, List<String> keys) {
  enum Kind {
    FQN,
    TAG,
    SOURCE,
    PATH,
    FILE,
    PACKAGE,
    RESOURCE_TYPE,
    CONFIG,
    TEST_TYPE,
    TEST_NAME,
    ACCESS,
    GROUP,
    VERSION,
    EXPOSURE,
    METRIC,
    SAVED_QUERY,
    SEMANTIC_MODEL,
    UNIT_TEST,
    STATE,
    RESULT,
    SOURCE_STATUS;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The method written before a colon, or else the one that the value's form suggests. */
  static Method of(@Nullable String written, String value) {
    if (written == null) {
      boolean file = value.toLowerCase(Locale.ROOT).matches(".*\\.(sql|csv|py)");
      return new Method(value.contains("/") ? Kind.PATH : file ? Kind.FILE : Kind.FQN, List.of());
    }
    List<String> parts = List.of(written.split("\\.", -1));
    for (Kind kind : Kind.values()) {
      if (kind.word().equals(parts.get(0)) && (kind == Kind.CONFIG) == (parts.size() > 1)) {
        return new Method(kind, parts.subList(1, parts.size()));
      }
    }
    List<String> known =
        Arrays.stream(Kind.values())
            .map(kind -> kind == Kind.CONFIG ? "config.<key>" : kind.word())
            .toList();
    throw Problem.of(ErrorCode.INVALID_ARGUMENT, "There is no selector method '%s'.", written)
        .withHint("The methods are: " + String.join(", ", known) + ".")
        .suggesting(written, known)
        .toException();
  }

  /** Refuses a value that a method with a fixed set of them does not have. */
  static void checkValue(String method, String value, List<String> valid) {
    if (!valid.contains(value)) {
      throw Problem.of(
              ErrorCode.INVALID_ARGUMENT, "The method '%s' has no value '%s'.", method, value)
          .withHint("Its values are: " + String.join(", ", valid) + ".")
          .suggesting(value, valid)
          .toException();
    }
  }

  Predicate<Node> matcher(String value, Scope scope) {
    if (kind == Kind.VERSION) {
      checkValue(kind.word(), value, List.of("latest", "prerelease", "old", "none"));
    } else if (kind == Kind.TEST_TYPE) {
      checkValue(kind.word(), value, List.of("generic", "singular", "unit", "data", "schema"));
    }
    return switch (kind) {
      case STATE -> scope.state().state(value);
      case RESULT -> scope.state().result(value);
      case SOURCE_STATUS -> scope.state().sourceStatus(value);
      default -> byName(value, scope.manifest());
    };
  }

  private Predicate<Node> byName(String value, Manifest manifest) {
    Predicate<String> matches =
        switch (kind) {
          case PATH -> Wildcards.path(Path.of(value).normalize().toString());
          case PACKAGE -> Wildcards.name(value.equals("this") ? manifest.projectName() : value);
          case CONFIG ->
              keys.equals(List.of("severity")) || value.matches("(?i)true|false")
                  ? value::equalsIgnoreCase
                  : value::equals;
          default -> Wildcards.name(value);
        };
    if (kind == Kind.FQN && Wildcards.occurIn(value)) {
      // As in dbt, a pattern must match a whole fqn: neither its beginning nor the name alone.
      return node ->
          (node instanceof Source ? names(node) : wholeFqns(node)).stream().anyMatch(matches);
    }
    return node -> names(node).stream().anyMatch(matches);
  }

  List<String> names(Node node) {
    Origin origin = node.definition().origin();
    return switch (kind) {
      case FQN -> node instanceof Source source ? loadNames(source) : qualifiedNames(node);
      case TAG -> node.config().tags();
      case SOURCE ->
          node instanceof Source source
              ? List.of(
                  source.sourceName(),
                  source.name(),
                  source.definition().packageName() + "." + source.name())
              : List.of();
      case PATH -> paths(origin);
      case FILE -> {
        String name = origin.file().substring(origin.file().lastIndexOf('/') + 1);
        yield List.of(name, name.substring(0, name.lastIndexOf('.')));
      }
      case PACKAGE -> List.of(node.definition().packageName());
      case RESOURCE_TYPE -> List.of(node.resourceType().word());
      case CONFIG -> configValues(node);
      case TEST_TYPE ->
          node instanceof DataTest test
              ? testTypes(test)
              : node instanceof UnitTest ? List.of("unit") : List.of();
      case ACCESS ->
          node instanceof Model model
              ? List.of(model.access().name().toLowerCase(Locale.ROOT))
              : List.of();
      case GROUP -> node.config().find("group").map(Yaml::text).stream().toList();
      case VERSION ->
          node instanceof Model
              ? List.of(node.definition().version().map(Method::age).orElse("none"))
              : List.of();
      case EXPOSURE, METRIC, SAVED_QUERY, SEMANTIC_MODEL, UNIT_TEST ->
          node.resourceType().word().equals(kind.word())
              ? List.of(node.name(), node.definition().packageName() + "." + node.name())
              : List.of();
      case STATE, RESULT, SOURCE_STATUS -> List.of();
      case TEST_NAME ->
          node instanceof DataTest test
              ? test.generic().map(DataTest.Generic::name).stream().toList()
              : node instanceof UnitTest ? List.of(node.name()) : List.of();
    };
  }

  /** dbt's plain names never pick a source. Weir's pick one that a load fills. */
  private static List<String> loadNames(Source source) {
    return source.load().isPresent() ? List.of(source.name()) : List.of();
  }

  /** The name, and each beginning of the fqn. */
  private static List<String> qualifiedNames(Node node) {
    List<String> names = new ArrayList<>(List.of(node.name(), node.definition().name()));
    node.definition()
        .version()
        .filter(version -> node instanceof Model)
        .ifPresent(version -> names.add(node.definition().name() + "_v" + version.text()));
    wholeFqns(node).forEach(fqn -> names.addAll(beginnings(fqn, '.')));
    return names;
  }

  /** The fqn, with and without its package. */
  private static List<String> wholeFqns(Node node) {
    String fqn = String.join(".", node.definition().fqn());
    return List.of(fqn, fqn.substring(fqn.indexOf('.') + 1));
  }

  private static List<String> paths(Origin origin) {
    List<String> paths = beginnings(origin.file(), '/');
    paths.add("");
    if (origin.propertiesFile() != null) {
      paths.add(origin.propertiesFile());
    }
    return paths;
  }

  private static List<String> beginnings(String whole, char separator) {
    List<String> beginnings = new ArrayList<>(List.of(whole));
    for (int end = whole.indexOf(separator); end > 0; end = whole.indexOf(separator, end + 1)) {
      beginnings.add(whole.substring(0, end));
    }
    return beginnings;
  }

  private List<String> configValues(Node node) {
    Optional<Yaml> value = node.config().find(keys.get(0));
    for (String key : keys.subList(1, keys.size())) {
      value = value.filter(Yaml::isMapping).flatMap(mapping -> mapping.find(key));
    }
    return value.map(Yaml::oneOrMore).orElse(List.of()).stream()
        .map(item -> String.valueOf(item.plain()))
        .toList();
  }

  private static List<String> testTypes(DataTest test) {
    return test.generic().isPresent()
        ? List.of("data", "generic", "schema")
        : List.of("data", "singular");
  }

  private static String age(Version version) {
    int order = Version.ORDER.compare(version.own(), version.latest());
    return order == 0 ? "latest" : order > 0 ? "prerelease" : "old";
  }
}
