package dev.weir.project.settings;

import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One dbt_project.yml: the project's own, or that of an installed package.
 *
 * @param shownAs what stands before the package's paths in messages: nothing for the project
 * @param content the file, rendered but for its vars and hooks
 * @param written the file before it was rendered
 */
public record PackageSettings(
    String name, Path directory, String shownAs, Yaml content, Yaml written) {
  public static final String FILE = "dbt_project.yml";

  private static final List<String> KEYS =
      List.of(
          ("name version config-version profile require-dbt-version model-paths seed-paths"
                  + " test-paths analysis-paths macro-paths snapshot-paths docs-paths asset-paths"
                  + " function-paths source-paths data-paths target-path log-path"
                  + " packages-install-path clean-targets quoting query-comment on-run-start"
                  + " on-run-end dispatch restrict-access flags dbt-cloud vars models seeds"
                  + " snapshots analyses sources tests data_tests unit_tests metrics exposures"
                  + " semantic-models saved-queries functions anchors")
              .split(" ", -1));

  private static final Set<String> RENDERED_LATER =
      Set.of(
          "vars",
          "anchors",
          "query-comment",
          "on-run-start",
          "on-run-end",
          "pre-hook",
          "post-hook",
          "pre_hook",
          "post_hook");

  static PackageSettings of(Path directory, String shownAs, Yaml written, ValueRenderer renderer) {
    for (Yaml entry : written.entries().values()) {
      if (!KEYS.contains(entry.key())) {
        throw entry.unknownKey(KEYS).toException();
      }
    }
    Yaml content = renderer.renderExcept(RENDERED_LATER, written);
    Yaml name = content.require("name");
    if (!name.text().matches("[\\p{L}_][\\p{L}\\p{N}_]*") || name.text().equals("dbt")) {
      throw name.invalid("letters, digits and underscores, and not 'dbt'").toException();
    }
    return new PackageSettings(name.text(), directory, shownAs, content, written);
  }

  public List<String> modelPaths() {
    return paths("model-paths", paths("source-paths", List.of("models")));
  }

  public List<String> seedPaths() {
    return paths("seed-paths", paths("data-paths", List.of("seeds")));
  }

  public List<String> testPaths() {
    return paths("test-paths", List.of("tests"));
  }

  public List<String> analysisPaths() {
    return paths("analysis-paths", List.of("analyses"));
  }

  public List<String> macroPaths() {
    return paths("macro-paths", List.of("macros"));
  }

  public List<String> snapshotPaths() {
    return paths("snapshot-paths", List.of("snapshots"));
  }

  public List<String> functionPaths() {
    return paths("function-paths", List.of("functions"));
  }

  public List<String> docsPaths() {
    return paths("docs-paths", resourcePaths());
  }

  /** Every folder in which properties files are looked for. */
  public List<String> resourcePaths() {
    List<String> all = new ArrayList<>(modelPaths());
    List.of(seedPaths(), snapshotPaths(), analysisPaths(), macroPaths(), testPaths())
        .forEach(all::addAll);
    return all;
  }

  /** The folder, relative to the project, in which packages are installed. */
  public String packagesPath() {
    return content.find("packages-install-path").map(Yaml::text).orElse("dbt_packages");
  }

  private List<String> paths(String key, List<String> fallback) {
    return content.find(key).map(Yaml::texts).orElse(fallback);
  }
}
