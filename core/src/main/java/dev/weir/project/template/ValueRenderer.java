package dev.weir.project.template;

import dev.weir.jinja.Globals;
import dev.weir.jinja.Renderer;
import dev.weir.jinja.Template;
import dev.weir.jinja.value.Undefined;
import dev.weir.jinja.value.Values;
import dev.weir.project.yaml.Yaml;
import java.util.Set;

/** Renders the templates in YAML values. A lone expression keeps its type, as in dbt. */
public record ValueRenderer(Globals globals) {
  public Yaml render(Yaml value) {
    return value.mapTexts(this::renderText);
  }

  /** Renders all but what stands under the given keys, with or without a plus, at any depth. */
  public Yaml renderExcept(Set<String> keys, Yaml value) {
    if (keys.contains(value.key().startsWith("+") ? value.key().substring(1) : value.key())) {
      return value;
    }
    return value.isText() ? renderText(value) : value.mapChildren(each -> renderExcept(keys, each));
  }

  private Yaml renderText(Yaml value) {
    if (!Template.hasMarkup(value.text())) {
      return value;
    }
    return Templates.at(
        value.location(),
        () -> {
          Template template = Template.parse(value.text(), Templates.position(value.location()));
          Object result = new Renderer(Templates.STRICT).evaluate(template, globals);
          if (result instanceof Undefined undefined) {
            throw undefined.failure();
          }
          return Yaml.of(value.key(), Values.toJava(result), value.location());
        });
  }
}
