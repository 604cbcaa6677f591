package dev.weir.model.custom;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.model.statement.Statements;
import dev.weir.project.manifest.Model;
import dev.weir.project.yaml.Yaml;
import dev.weir.write.Writer;
import java.util.List;

/** dbt-duckdb's {@code table_function} materialization: a query with parameters. */
public final class TableFunctions {
  private TableFunctions() {}

  /**
   * Makes the table macro, and stages a view of the same name. A view keeps the macros that it
   * names, so any later SQL that has that name finds the macro again.
   */
  public static void build(Model model, String sql, Statements statements) {
    Session session = statements.session();
    RelationName name = model.relation();
    List<String> parameters = model.config().find("parameters").map(Yaml::texts).orElse(List.of());
    statements.execute(
        "create or replace macro %s(%s) as table %s"
            .formatted(name.sql(), String.join(", ", parameters), Sql.enclosed(sql)));
    String marker = "select " + Sql.literal(name.sql()) + " as table_function";
    Writer.defineView(session, statements.stage(), name, marker);
  }
}
