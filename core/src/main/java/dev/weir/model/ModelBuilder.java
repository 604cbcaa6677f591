package dev.weir.model;

import dev.weir.engine.Session;
import dev.weir.lake.Stage;
import dev.weir.project.manifest.Model;
import dev.weir.write.Layout;
import dev.weir.write.Write;
import dev.weir.write.Writer;

/** Stages a model as its materialization says. */
public final class ModelBuilder {
  private ModelBuilder() {}

  /** After a failure, the stage is as it was. */
  public static void build(Model model, String sql, Session session, Stage stage) {
    switch (model.materialization()) {
      case TABLE ->
          Writer.apply(
              session,
              stage,
              model.relation(),
              new Write.Replace(sql, Layout.partitionedBy(model.partitionBy())));
      case VIEW -> Writer.defineView(session, stage, model.relation(), sql);
      case EPHEMERAL -> throw new IllegalArgumentException(model.id() + " is never built");
    }
  }
}
