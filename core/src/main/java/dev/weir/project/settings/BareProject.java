package dev.weir.project.settings;

import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * A project as it is known without a profile. Packages are installed where there is no warehouse to
 * connect to, such as in an image's build, so they must not need one.
 */
public final class BareProject {
  private final ProjectOptions options;
  private final Yaml written;
  private final ValueRenderer renderer;

  public BareProject(ProjectOptions options) {
    this.options = options;
    this.written = ProjectSettings.projectFile(options.projectDirectory());
    this.renderer =
        new ValueRenderer(
            new BaseContext(
                options,
                ProjectSettings.commandVars(options),
                null,
                BaseContext.SecretAccess.ALLOWED));
  }

  public Path directory() {
    return options.projectDirectory();
  }

  public Map<String, String> environment() {
    return options.environment();
  }

  /** Renders values of the files that list packages, which may read secrets. */
  public ValueRenderer renderer() {
    return renderer;
  }

  public String name() {
    return renderer.render(written.require("name")).text();
  }

  /** A rendered value of dbt_project.yml. */
  public Optional<Yaml> setting(String key) {
    return written.find(key).map(renderer::render);
  }

  public Path packagesDirectory() {
    return directory()
        .resolve(setting("packages-install-path").map(Yaml::text).orElse("dbt_packages"))
        .normalize();
  }
}
