package dev.weir.model.external;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.model.statement.Hooks;
import dev.weir.model.statement.Statements;
import dev.weir.project.manifest.Config;
import dev.weir.project.manifest.Model;
import dev.weir.project.yaml.Yaml;
import dev.weir.write.Writer;
import java.util.Optional;

/** dbt-duckdb's {@code external} materialization. */
public final class ExternalModels {
  private ExternalModels() {}

  /**
   * Writes the files, which appear when the run publishes, and stages the view. Until then the run
   * reads the new files through that view.
   *
   * @param root the folder of a model that names no location
   */
  public static void build(Model model, String sql, String root, Hooks hooks) {
    refusePlugins(model.config());
    Statements statements = hooks.statements();
    ExternalFiles files =
        ExternalFiles.of(
            model,
            root,
            value ->
                hooks
                    .compiler()
                    .fragment(model, value.text(), value.location(), hooks.warehouse())
                    .text());
    Session session = statements.session();
    boolean hasNoRows = statements.execute(files.copy(sql)).rowsAffected() == 0;
    boolean hasNoColumns =
        hasNoRows
            && (files.isFolder()
                ? session.number("select count(*) from glob(" + Sql.literal(files.pattern()) + ")")
                    == 0
                : !files.format().equals("parquet"));
    String query =
        hasNoColumns ? session.dialect().withoutRows(session.describe(sql)) : files.query();
    Writer.defineView(session, statements.stage(), model.relation(), query);
  }

  private static void refusePlugins(Config config) {
    Optional<Yaml> plugin =
        config.find("plugin").or(() -> config.find("glue_register").filter(Yaml::flag));
    if (plugin.isPresent()) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "The config '%s' is not supported: it needs a Python plugin.",
              plugin.get().key())
          .at(plugin.get().location())
          .withHint("Take it out, and register the file after the run.")
          .toException();
    }
  }
}
