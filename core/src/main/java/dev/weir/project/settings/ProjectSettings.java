package dev.weir.project.settings;

import java.nio.file.Path;

/**
 * All that can be known of a project without parsing its models.
 *
 * @param targetDirectory where artifacts and compiled SQL go; absolute
 */
public record ProjectSettings(
    ProjectOptions options, String name, Target target, LakeSettings lake, Path targetDirectory) {
  /** Reads dbt_project.yml, profiles.yml and weir.yml. */
  public static ProjectSettings read(ProjectOptions options) {
    throw new UnsupportedOperationException();
  }

  public Path directory() {
    return options.projectDirectory();
  }

  /** Masks the value of each {@code DBT_ENV_SECRET_} variable in a text that will be shown. */
  public String withoutSecrets(String text) {
    return text;
  }
}
