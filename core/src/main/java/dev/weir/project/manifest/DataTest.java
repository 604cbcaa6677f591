package dev.weir.project.manifest;

import dev.weir.project.yaml.Yaml;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A test. It compiles to the query of its failing rows, with {@code where} already applied.
 *
 * @param generic empty for a singular test
 */
public record DataTest(
    Definition definition, Code code, Thresholds thresholds, Optional<Generic> generic)
    implements SqlNode {

  /**
   * How failing rows become a verdict. As in dbt, {@code failCalc} is computed over at most {@code
   * limit} of the rows. The test fails if its severity is error and {@code errorIf} is true of the
   * result; otherwise it warns if {@code warnIf} is.
   *
   * @param failCalc an aggregate, such as {@code count(*)}
   * @param errorIf the rest of a condition, such as {@code != 0}
   */
  public record Thresholds(
      Severity severity, String failCalc, String errorIf, String warnIf, OptionalLong limit) {}

  /** The worst that a test can do. */
  public enum Severity {
    ERROR,
    WARN
  }

  /**
   * The use of a generic test.
   *
   * @param namespace the package that was named before the test, if one was
   * @param arguments a mapping, not yet rendered, with {@code model} and any {@code column_name}
   * @param attachedTo the id of the node under which the test is written
   */
  public record Generic(
      String name,
      @Nullable String namespace,
      Yaml arguments,
      String attachedTo,
      @Nullable String column) {}

  @Override
  public ResourceType resourceType() {
    return ResourceType.TEST;
  }

  /** The id of the node that the test is about: its own, or a singular test's only parent. */
  public Optional<String> attachedTo() {
    return generic
        .map(Generic::attachedTo)
        .or(() -> parents().size() == 1 ? Optional.of(parents().get(0)) : Optional.empty());
  }

  /** How the failing rows are kept. */
  public enum Storage {
    TABLE,
    VIEW,
    /** They are not kept. */
    EPHEMERAL
  }

  /** What the config says of keeping failing rows. If nothing, {@code --store-failures} decides. */
  public Optional<Storage> storage() {
    return config()
        .find("store_failures_as")
        .map(kind -> kind.choice(Storage.class))
        .or(
            () ->
                config()
                    .find("store_failures")
                    .map(on -> on.flag() ? Storage.TABLE : Storage.EPHEMERAL));
  }
}
