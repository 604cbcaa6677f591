package dev.weir.project.parse;

import dev.weir.base.WeirException;
import dev.weir.jinja.Globals;
import dev.weir.jinja.Template;
import dev.weir.jinja.value.Arguments;
import dev.weir.jinja.value.Callable;
import dev.weir.jinja.value.Values;
import dev.weir.project.manifest.Reference;
import dev.weir.project.template.ValueRenderer;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Reads the values of properties files that are one call without braces, as {@code ref('a')} is.
 */
final class Calls {
  private Calls() {}

  static Reference read(Yaml written) {
    List<Reference> found = new ArrayList<>();
    Globals functions =
        name -> {
          for (Reference.Kind kind : Reference.Kind.values()) {
            if (kind.name().toLowerCase(Locale.ROOT).equals(name)) {
              return (Callable) arguments -> found.add(reference(kind, arguments, written));
            }
          }
          return null;
        };
    if (written.text().contains("(") && !Template.hasMarkup(written.text())) {
      new ValueRenderer(functions)
          .render(Yaml.of(written.key(), "{{ " + written.text() + " }}", written.location()));
    }
    if (found.size() != 1) {
      throw notACall(written);
    }
    return found.get(0);
  }

  private static Reference reference(Reference.Kind kind, Arguments arguments, Yaml written) {
    List<String> names = arguments.positional().stream().map(Values::str).toList();
    if (names.size() > 2 || names.size() < (kind == Reference.Kind.SOURCE ? 2 : 1)) {
      throw notACall(written);
    }
    Object version = arguments.keywords().getOrDefault("version", arguments.keywords().get("v"));
    return new Reference(
        kind,
        names.size() == 2 ? names.get(0) : null,
        names.get(names.size() - 1),
        version == null ? null : Values.str(version),
        written.location());
  }

  private static WeirException notACall(Yaml written) {
    return written
        .invalid("a call such as ref('model') or source('source', 'table')")
        .toException();
  }
}
