package dev.weir.project.compile;

import dev.weir.base.Location;
import dev.weir.jinja.Rendered;
import dev.weir.project.context.NodeContext;
import dev.weir.project.context.ProjectContext;
import dev.weir.project.context.References;
import dev.weir.project.context.RelationObject;
import dev.weir.project.context.TestCall;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.refusal.Duplicates;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Renders nodes into SQL. Several threads may use one compiler at once. */
public final class SqlCompiler {
  private final ProjectContext project;
  private final Manifest manifest;
  private final References references;

  /** As in dbt, an ephemeral model is rendered once, however many queries read it. */
  private final Map<String, Body> ephemerals = new ConcurrentHashMap<>();

  /** A node's own query, and the ephemeral models that it names. */
  private record Body(CompiledSql sql, List<Model> ephemerals) {}

  public SqlCompiler(ProjectContext project, Manifest manifest, References references) {
    this.project = project;
    this.manifest = manifest;
    this.references = references;
  }

  /** The node's query, with the ephemeral models that it reads put in front as CTEs. */
  public CompiledSql compile(SqlNode node, Warehouse warehouse) {
    Body body = render(node, warehouse);
    Map<String, CompiledSql> tables = new LinkedHashMap<>();
    collect(body, warehouse, new TreeMap<>(String.CASE_INSENSITIVE_ORDER), tables);
    return body.sql().withCommonTables(tables);
  }

  /** Adds each ephemeral model after those that it reads. */
  private void collect(
      Body reader, Warehouse warehouse, Map<String, Model> seen, Map<String, CompiledSql> tables) {
    for (Model model : reader.ephemerals()) {
      String name = RelationObject.ephemeral(model.relation()).str();
      Model earlier = seen.putIfAbsent(name, model);
      if (earlier == null) {
        Body body = ephemerals.computeIfAbsent(model.id(), id -> render(model, warehouse));
        collect(body, warehouse, seen, tables);
        tables.put(name, body.sql());
      } else if (!earlier.id().equals(model.id())) {
        throw Duplicates.of("The CTE " + name, model.location(), earlier.location());
      }
    }
  }

  private Body render(SqlNode node, Warehouse warehouse) {
    List<Model> named = new ArrayList<>();
    Definition definition = node.definition();
    CompilePhase phase = new CompilePhase(project, manifest, references, node, warehouse, named);
    NodeContext context = new NodeContext(project, node.resourceType(), definition, phase);
    if (node instanceof DataTest test && test.generic().isPresent()) {
      TestCall call =
          new TestCall(test.generic().get(), definition.packageName(), project.macros());
      return new Body(CompiledSql.of(call.sql(context), offset -> node.location()), named);
    }
    Rendered rendered = context.render(node.code().raw());
    String file = node.location().file();
    return new Body(
        CompiledSql.of(rendered.text(), offset -> new Location(file, rendered.lineAt(offset))),
        named);
  }
}
