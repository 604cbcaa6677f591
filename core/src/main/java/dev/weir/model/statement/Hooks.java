package dev.weir.model.statement;

import dev.weir.base.Location;
import dev.weir.project.compile.SqlCompiler;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.Hook;
import dev.weir.project.manifest.Node;

/** Runs the SQL that a node's config puts around it. Each piece is rendered just before it runs. */
public record Hooks(Statements statements, SqlCompiler compiler, Warehouse warehouse) {
  public void before(Node node) {
    run(node, Hook.When.PRE);
  }

  /** Runs the node's {@code sql_header}, in the session that is to run its query. */
  public void header(Node node) {
    node.config()
        .find("sql_header")
        .ifPresent(header -> run(node, header.text(), header.location()));
  }

  public void after(Node node) {
    run(node, Hook.When.POST);
  }

  private void run(Node node, Hook.When when) {
    node.config().hooks(when).forEach(hook -> run(node, hook.sql(), hook.location()));
  }

  private void run(Node node, String template, Location place) {
    statements.execute(compiler.fragment(node, template, place, warehouse));
  }
}
