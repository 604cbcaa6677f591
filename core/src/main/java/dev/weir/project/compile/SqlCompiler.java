package dev.weir.project.compile;

import dev.weir.base.Location;
import dev.weir.jinja.Rendered;
import dev.weir.project.context.Batch;
import dev.weir.project.context.NodeContext;
import dev.weir.project.context.Overrides;
import dev.weir.project.context.ProjectContext;
import dev.weir.project.context.References;
import dev.weir.project.context.RelationObject;
import dev.weir.project.context.TestCall;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.DataTest;
import dev.weir.project.manifest.Definition;
import dev.weir.project.manifest.Manifest;
import dev.weir.project.manifest.Model;
import dev.weir.project.manifest.Node;
import dev.weir.project.manifest.SqlNode;
import dev.weir.project.refusal.Duplicates;
import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.Collection;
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

  /** A microbatch model's query for one batch: each input with an event time is cut to it. */
  public CompiledSql compile(Model model, Batch batch, Warehouse warehouse) {
    throw new UnsupportedOperationException();
  }

  /**
   * A model's query as a unit test runs it.
   *
   * @param inputs the query that stands for each input, by its id; the model's own id is for {@code
   *     this}. An input that the model reads and that is not here is an error
   */
  public CompiledSql unitTest(
      Model model, Map<String, String> inputs, Overrides overrides, Warehouse warehouse) {
    throw new UnsupportedOperationException();
  }

  /**
   * Renders a piece of a node's config at the moment of its use: a hook, a {@code sql_header}, a
   * source's {@code loaded_at_query}, a contract's {@code ref()}. It sees {@code this}. The text
   * may be blank, or several statements.
   */
  public CompiledSql fragment(Node node, String template, Location place, Warehouse warehouse) {
    throw new UnsupportedOperationException();
  }

  /** Renders a hook of {@code on-run-start} or {@code on-run-end}. The text may be blank. */
  public CompiledSql runHook(SqlNode operation, RunSoFar run, Warehouse warehouse) {
    throw new UnsupportedOperationException();
  }

  /** Calls a macro by {@code name} or {@code package.name}, as {@code run-operation} does. */
  public void runOperation(String macro, Map<String, Yaml> arguments, Warehouse warehouse) {
    throw new UnsupportedOperationException();
  }

  /** SQL from the command line, which may name any node. */
  public CompiledSql inline(String template, Warehouse warehouse) {
    throw new UnsupportedOperationException();
  }

  /**
   * Runs the {@code materialization} block that a model's config names. The block runs the model's
   * hooks itself, and all that it does goes through the warehouse.
   */
  public void materialize(Model model, CompiledSql sql, Warehouse warehouse) {
    throw new UnsupportedOperationException();
  }

  /**
   * A compiler for a run of the nodes with these ids. Templates see them as {@code
   * selected_resources}, and {@code --defer} applies to the others.
   */
  public SqlCompiler selecting(Collection<String> ids) {
    return this;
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
