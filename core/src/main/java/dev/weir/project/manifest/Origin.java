package dev.weir.project.manifest;

import dev.weir.base.Location;
import org.jspecify.annotations.Nullable;

/**
 * The files that define a node. Paths have forward slashes.
 *
 * @param file the defining file within its package: dbt's {@code original_file_path}
 * @param path dbt's {@code path}: for a model, its file below the model path. Compiled SQL is
 *     written under this name
 * @param patch the YAML file that describes the node, as {@code <package>://<file>}
 */
public record Origin(Location location, String file, String path, @Nullable String patch) {
  private static final String SEPARATOR = "://";

  public Origin describedIn(String packageName, String propertiesFile) {
    return new Origin(location, file, path, packageName + SEPARATOR + propertiesFile);
  }

  /** The YAML file, within its package, that describes the node. */
  public @Nullable String propertiesFile() {
    return patch == null ? null : patch.substring(patch.indexOf(SEPARATOR) + SEPARATOR.length());
  }

  /**
   * Where the node's SQL is written, within its package's folder of {@code target/compiled} or
   * {@code target/run}. The nodes of a YAML file lie in a folder that is named after it.
   */
  public String outputFile() {
    boolean isYaml = file.endsWith(".yml") || file.endsWith(".yaml");
    // A test's name is the user's text, and must not lead out of the folder.
    return isYaml ? file + "/" + path.replace('/', '_') : file;
  }

  public boolean isPython() {
    return file.endsWith(".py");
  }
}
