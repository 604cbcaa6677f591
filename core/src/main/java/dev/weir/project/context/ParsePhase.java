package dev.weir.project.context;

import dev.weir.base.EngineKind;
import dev.weir.project.manifest.Reference;
import dev.weir.project.relation.RelationObject;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Notes what a template names and configures. Other nodes are not known yet. */
public final class ParsePhase implements Phase {
  private final ProjectContext project;
  private final EngineKind engine;
  private final List<Reference> references = new ArrayList<>();
  private final List<Map<String, Yaml>> configCalls = new ArrayList<>();

  public ParsePhase(ProjectContext project, EngineKind engine) {
    this.engine = engine;
    this.project = project;
  }

  public List<Reference> references() {
    return references;
  }

  public List<Map<String, Yaml>> configCalls() {
    return configCalls;
  }

  @Override
  public EngineKind engine() {
    return engine;
  }

  @Override
  public boolean executes() {
    return false;
  }

  @Override
  public RelationObject relation(Reference reference) {
    references.add(reference);
    return project.relation(project.defaultAddress(reference.name()));
  }

  @Override
  public void configure(Map<String, Yaml> values) {
    configCalls.add(values);
  }
}
