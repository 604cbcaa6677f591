package dev.weir.model.custom;

import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import dev.weir.lake.Stage;
import dev.weir.model.statement.SqlPlaces;
import dev.weir.model.statement.Statements;
import dev.weir.project.compile.CompiledSql;
import dev.weir.project.compile.SqlCompiler;
import dev.weir.project.context.Warehouse;
import dev.weir.project.manifest.Model;
import dev.weir.write.Annotations;
import dev.weir.write.Layout;
import dev.weir.write.SchemaChange;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.util.List;
import java.util.stream.Stream;

/** Runs a {@code materialization} block, which runs the model's hooks itself. */
public final class CustomMaterializations {
  private CustomMaterializations() {}

  public static void build(
      Model model,
      CompiledSql sql,
      Statements statements,
      SqlCompiler compiler,
      Warehouse warehouse) {
    try {
      compiler.materialize(model, sql, warehouse);
    } catch (WeirException failure) {
      throw inModel(failure, sql);
    }
    RelationName name = model.relation();
    Relation built = statements.stage().find(name).orElse(null);
    if (built instanceof LakeTable table) {
      statements.change(name, () -> settle(model, table, statements));
    } else if (built instanceof LakeView view) {
      statements.change(name, () -> settle(view, statements));
    }
  }

  /** An error in the model's own SQL is told at its line there, and not at the block's. */
  private static WeirException inModel(WeirException failure, CompiledSql sql) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SqlException error && error.offsetIn(sql.text()).isPresent()) {
        return SqlPlaces.locate(error, sql).toException(failure);
      }
    }
    return failure;
  }

  /** A view that was swapped in becomes the old one's next version, unless that one was kept. */
  private static void settle(LakeView built, Statements statements) {
    Stage stage = statements.stage();
    RelationName name = built.name();
    boolean alone =
        statements.wrote().stream().allMatch(other -> other.equals(name) || !isView(stage, other));
    if (alone && isView(stage.base(), name)) {
      stage.reinstate(name);
      stage.defineView(name, built.sql(), built.schema(), built.properties());
    }
  }

  private static boolean isView(Relations relations, RelationName name) {
    return relations.find(name).orElse(null) instanceof LakeView;
  }

  /**
   * The usual block builds a new table, and swaps it for the old one. In Iceberg that would end the
   * old one's history, so the new rows become its next snapshot instead.
   */
  private static void settle(Model model, LakeTable built, Statements statements) {
    Stage stage = statements.stage();
    RelationName name = built.name();
    boolean swapped =
        stage.base().findTable(name).filter(former -> isGone(former, statements)).isPresent();
    Session session = statements.session();
    String rows = session.storage().scan(built).columnsOnly(session.dialect());
    Layout layout = Layout.of(built);
    if (!model.partitionBy().isEmpty()) {
      layout = Layout.partitionedBy(model.partitionBy());
    }
    List<String> sortBy = model.config().sortBy();
    if (swapped) {
      stage.reinstate(name);
    }
    if (swapped || (!sortBy.isEmpty() && Layout.of(built).sortBy().isEmpty())) {
      Writer.apply(session, stage, name, new Write.Replace(rows, layout.sortedBy(sortBy)));
      Annotations.copy(built, stage, name);
    } else if (!model.partitionBy().isEmpty()) {
      Writer.alter(
          session, stage, name, List.of(new SchemaChange.Repartition(model.partitionBy())));
    }
  }

  private static boolean isGone(LakeTable former, Statements statements) {
    return Stream.concat(Stream.of(former.name()), statements.wrote().stream())
        .flatMap(name -> statements.stage().findTable(name).stream())
        .noneMatch(table -> table.table().uuid().equals(former.table().uuid()));
  }
}
