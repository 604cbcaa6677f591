package dev.weir.project.context;

import dev.weir.jinja.library.Library;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Dict;
import dev.weir.jinja.value.TemplateObject;
import dev.weir.project.settings.PackageSettings;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.template.Namespace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The project and the command, as {@code adapter.config} and {@code ref.config} show them. dbt does
 * not document this object, but widely used packages read it.
 */
record RuntimeConfig(ProjectSettings settings, List<PackageSettings> packages)
    implements TemplateObject {
  @Override
  public String typeName() {
    return "RuntimeConfig";
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "quoting" ->
          new Dict().put("database", true).put("schema", true).put("identifier", true);
      case "target_name" -> settings.target().name();
      case "target_path" -> settings.targetDirectory().toString();
      case "args" -> Helpers.invocation(settings);
      case "cli_vars" -> Helpers.invocation(settings).get("vars");
      case "dependencies" -> dependencies();
      default -> ofPackage(settings.root(), name);
    };
  }

  private Dict dependencies() {
    Dict all = new Dict();
    packages.forEach(
        each -> all.put(each.name(), new Namespace("Project", name -> ofPackage(each, name))));
    return all;
  }

  private static @Nullable Object ofPackage(PackageSettings owner, String name) {
    return switch (name) {
      case "project_name" -> owner.name();
      case "project_root" -> owner.directory().toString();
      case "version" -> Library.from(owner.content().get("version").plain());
      case "vars" -> {
        Object vars = Library.from(owner.content().get("vars").plainEntries());
        yield new Dict().put("vars", vars).put("to_dict", (Callable) arguments -> vars);
      }
      default -> null;
    };
  }
}
