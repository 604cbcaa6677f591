package dev.weir.project.context;

import dev.weir.base.EngineKind;
import dev.weir.jinja.value.TemplateException;
import dev.weir.project.manifest.Reference;
import dev.weir.project.relation.RelationObject;
import dev.weir.project.yaml.Yaml;
import java.util.Map;

/** The {@code generate_*_name} macros run only while parsing, so no slip of theirs may pass. */
record NamingPhase(EngineKind engine) implements Phase {
  @Override
  public boolean executes() {
    return false;
  }

  @Override
  public boolean isStrict() {
    return true;
  }

  @Override
  public RelationObject relation(Reference reference) {
    throw new TemplateException(reference.call() + " cannot be used while a node is being named.");
  }

  @Override
  public void configure(Map<String, Yaml> values) {
    throw new TemplateException("config() cannot be used while a node is being named.");
  }
}
