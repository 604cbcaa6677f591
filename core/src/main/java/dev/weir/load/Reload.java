package dev.weir.load;

import dev.weir.base.Finding;
import dev.weir.base.LoadMarks;
import dev.weir.base.Phrases;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.Stage;
import dev.weir.project.loads.FileOrigin;
import dev.weir.project.loads.LoadDefinition;
import dev.weir.write.ColumnNames;
import dev.weir.write.KeyedTable;
import dev.weir.write.TemporaryTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Starts a load over. It loads all that the source now holds on the side, and compares that with
 * the stored rows, so it knows what would be lost whatever the kind of source.
 */
public record Reload(LoadDefinition load, RelationName table, LoadContext context) {
  /** The check of the finding that lists the rows which did not come again. */
  public static final String CHECK = "reload_loses_rows";

  /** What it means that stored rows do not come again. */
  public enum Loss {
    HOLDS,
    ACCEPTED
  }

  /** As {@link Loader#run}, but nothing that the load has stored or remembered counts. */
  public LoadOutcome run(Loss loss) {
    Stage stage = context.stage();
    new EngineFit(load, table, context).require();
    if (stage.findTable(table).isEmpty()) {
      return Loader.run(load, table, context);
    }
    List<Column> columns = KeyedTable.ownColumns(context.session(), stage, table);
    String before =
        context
            .session()
            .storage()
            .scan(KeyedTable.everyVersion(stage, table))
            .columnsOnly(context.session().dialect());
    Stage.Mark start = stage.mark(Loader.relations(table));
    Stage.Mark rows = stage.mark(List.of(table));
    Loader.relations(table).forEach(stage::drop);
    try {
      LoadOutcome outcome = Loader.run(load, table, context);
      if (outcome.status() == LoadOutcome.Status.HELD) {
        stage.rollback(rows);
        return outcome;
      }
      List<Finding> findings = new ArrayList<>(outcome.findings());
      lost(before, columns, loss).ifPresent(findings::add);
      return new LoadOutcome(
          findings.stream().anyMatch(Finding::holds)
              ? LoadOutcome.Status.HELD
              : LoadOutcome.Status.LOADED,
          outcome.ledger(),
          findings,
          outcome.staged(),
          outcome.notes(),
          outcome.filled());
    } catch (RuntimeException failure) {
      stage.rollback(start);
      throw failure;
    }
  }

  private Optional<Finding> lost(String before, List<Column> columns, Loss loss) {
    Session session = context.session();
    LoadDialect sql = session.loadDialect();
    List<Column> now = KeyedTable.ownColumns(session, context.stage(), table);
    List<String> old = new ArrayList<>();
    List<String> fresh = new ArrayList<>();
    for (Column column : columns) {
      if (!LoadColumns.isBookkeeping(column.name())) {
        String name = sql.identifier(column.name());
        old.add(sql.printed(name, column.type()));
        fresh.add(
            ColumnNames.findColumn(column.name(), now)
                .map(present -> sql.converted(name, present.type(), column.type()))
                .map(value -> sql.printed(value, column.type()))
                .orElse(sql.nullOf(SqlDialect.TEXT)));
      }
    }
    boolean fromFiles = ColumnNames.of(columns).contains(LoadMarks.SOURCE_FILE);
    String numbered =
        "select *, row_number() over (partition by __weir_hash order by __weir_hash) as __weir_copy from (select *, %s as __weir_hash from %s)";
    String query =
        "select %s from (%s) anti join (%s) using (__weir_hash, __weir_copy)"
            .formatted(
                sql.common().allBut(List.of("__weir_hash", "__weir_copy")),
                numbered.formatted(sql.common().hash(old), Sql.enclosed(before)),
                numbered.formatted(
                    sql.common().hash(fresh),
                    sql.common().relation(KeyedTable.everyVersion(context.stage(), table).name())));
    try (TemporaryTable lost = TemporaryTable.of(session, "lost", query)) {
      long count = session.number("select count(*) from " + lost.name());
      if (count == 0) {
        return Optional.empty();
      }
      String message =
          "%s did not come again, since the source no longer has %s or the load's settings have changed."
                  .formatted(Phrases.count(count, "stored row"), count == 1 ? "it" : "them")
              + (fromFiles ? byFile(lost.name()) : "");
      boolean holds = loss == Loss.HOLDS;
      return Optional.of(
          new Finding(
              load.name(),
              CHECK,
              holds ? Finding.Severity.HOLD : Finding.Severity.WARN,
              message,
              session.rows("select * from " + lost.name(), Finding.EXAMPLES),
              null,
              null,
              holds ? "To start over without them, add --yes." : null));
    }
  }

  private String byFile(String lost) {
    String query =
        """
        select %1$s, lost, %1$s in (select %1$s from %2$s)
        from (select %1$s, count(*) as lost from %3$s group by 1)
        order by 2 desc, 1 asc nulls last limit 20"""
            .formatted(
                LoadMarks.SOURCE_FILE,
                load.from() instanceof FileOrigin
                    ? context.session().dialect().relation(table)
                    : "(select '' as " + LoadMarks.SOURCE_FILE + ")",
                lost);
    return String.join(
        "",
        context
            .session()
            .list(
                query,
                row ->
                    "\n%d from %s, which %s."
                        .formatted(
                            row.number(1),
                            row.textOrNull(0),
                            row.flag(2) ? "now gives other rows" : "is gone or gives no row")));
  }
}
