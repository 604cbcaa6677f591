package dev.weir.project.settings;

import dev.weir.base.Location;
import dev.weir.base.WeirException;
import dev.weir.lake.LakeSettings;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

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

  private Optional<Yaml> setting(String key) {
    return written.find(key).map(renderer::render);
  }

  /** What {@code clean} deletes. By default it is the folder of the artifacts. */
  public List<Yaml> cleanTargets() {
    Location file = Location.of(PackageSettings.FILE);
    Yaml artifacts =
        Optional.ofNullable(options.targetPath())
            .map(path -> Yaml.of("", path.toString(), Location.of("--target-path")))
            .or(() -> setting("target-path"))
            .orElse(Yaml.of("", "target", file));
    return setting("clean-targets").orElse(artifacts).oneOrMore();
  }

  /** The files and folders that the project is written in, relative to it. */
  public List<String> sourcePaths() {
    Map<String, Yaml> paths = new HashMap<>();
    written.entries().keySet().stream()
        .filter(key -> key.endsWith("-paths"))
        .forEach(key -> setting(key).ifPresent(value -> paths.put(key, value)));
    Yaml content = Yaml.mapping("", paths, written.location());
    List<String> all =
        new ArrayList<>(
            new PackageSettings(name(), directory(), "", content, content).resourcePaths());
    all.addAll(List.of(PackageSettings.FILE, "weir.yml", "loads", "contracts", ".git"));
    return all;
  }

  /**
   * The default lake, and each that weir.yml names in a way that needs no profile or unset
   * variable.
   */
  public List<LakeSettings> lakes() {
    WeirFile file = new WeirFile(options);
    List<LakeSettings> lakes = new ArrayList<>(List.of(LakeSettings.inProject(directory())));
    Stream.concat(Stream.of(""), file.targets().stream())
        .forEach(target -> localLake(file, target).ifPresent(lakes::add));
    return lakes;
  }

  private Optional<LakeSettings> localLake(WeirFile file, String target) {
    try {
      return Optional.of(file.lake(target, renderer)).filter(lake -> !lake.localPaths().isEmpty());
    } catch (WeirException unknown) {
      return Optional.empty();
    }
  }

  public Path packagesDirectory() {
    return directory()
        .resolve(setting("packages-install-path").map(Yaml::text).orElse("dbt_packages"))
        .normalize();
  }
}
