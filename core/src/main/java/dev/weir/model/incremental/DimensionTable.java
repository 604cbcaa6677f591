package dev.weir.model.incremental;

import dev.weir.base.Ledger;
import dev.weir.base.LoadMarks;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.Stage;
import dev.weir.model.HeldRows;
import dev.weir.model.QueryShape;
import dev.weir.model.UniqueKey;
import dev.weir.project.loads.Setting;
import dev.weir.project.manifest.Dimension;
import dev.weir.project.manifest.Incremental.OnSchemaChange;
import dev.weir.project.manifest.Model;
import dev.weir.write.ColumnNames;
import dev.weir.write.KeyedRows;
import dev.weir.write.KeyedTable;
import dev.weir.write.Keying;
import dev.weir.write.Layout;
import dev.weir.write.Match;
import dev.weir.write.SchemaChange;
import dev.weir.write.WriteResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The staged table of a model that sets {@code scd}. The rows of its query are one delivery. After
 * a failure the table may be half changed, so the caller rolls the stage back.
 */
public record DimensionTable(Model model, Session session, Stage stage, Instant now) {
  private static final String START_OVER =
      "start over with --full-refresh and the model's config full_refresh: true.";

  /** A row that was merely loaded again is no new version. */

  /** A condition in brackets for the rows that delete their key, if any do. */
  public static Optional<String> deletion(Model model) {
    return model.dimension().flatMap(Dimension::deletedWhen).map(when -> Sql.enclosed(when.text()));
  }

  public void drop() {
    KeyedTable.release(stage, model.relation());
    stage.drop(model.relation());
  }

  /** Brings a query's rows into the table, and tells where they went. */
  public Ledger update(String query) {
    List<Column> columns = QueryShape.columns(query, session);
    Keying keying = keying(columns);
    Layout layout = Layout.of(model);
    try (HeldRows held = HeldRows.of(session, "model_rows", query, columns)) {
      if (stage.findTable(model.relation()).isPresent()) {
        follow(columns, layout);
      }
      String distinct = "select distinct * from (" + held.query() + ")";
      String settled = settled(distinct, keying);
      long read = session.count(held.query());
      long different = session.count(distinct);
      long kept = session.count(settled);
      String rows =
          keying.scd().keepsVersions()
              ? "select *, 0 as %s from (%s)".formatted(KeyedRows.ARRIVAL, settled)
              : settled;
      WriteResult written =
          new KeyedTable(session, stage, model.relation(), keying, layout, now)
              .write(
                  new KeyedRows(rows, deletion(model).orElse(null), LoadMarks.COLUMNS), START_OVER);
      return new Ledger(
          read,
          0,
          read - different,
          different - kept + written.stale(),
          0,
          written.inserted(),
          written.updated(),
          written.unchanged(),
          written.deleted(),
          0,
          0);
    }
  }

  private Keying keying(List<Column> columns) {
    Dimension dimension = model.dimension().orElseThrow();
    Function<Setting, String> name =
        setting -> {
          try {
            return ColumnNames.require(setting.name(), columns, "The query").name();
          } catch (WeirException unknown) {
            throw unknown.problem().at(setting.location()).toException(unknown);
          }
        };
    return new Keying(
        dimension.key().stream().map(name).distinct().toList(),
        dimension.orderBy().map(name).orElse(null),
        dimension.scd(),
        dimension.track().stream().map(name).distinct().toList());
  }

  /** Stored versions cannot be computed again, so by default no column is left out or dropped. */
  private void follow(List<Column> columns, Layout layout) {
    OnSchemaChange policy =
        model
            .config()
            .find("on_schema_change")
            .map(word -> word.choice(OnSchemaChange.class))
            .filter(given -> given != OnSchemaChange.IGNORE)
            .orElse(OnSchemaChange.APPEND_NEW_COLUMNS);
    SchemaDrift drift =
        SchemaDrift.between(
            KeyedTable.ownColumns(session, stage, model.relation()), columns, session.storage());
    KeyedTable.alter(
        session,
        stage,
        model.relation(),
        drift.changes(policy, layout).stream()
            .filter(change -> !(change instanceof SchemaChange.Repartition))
            .toList());
  }

  /** The rows that count, once it is sure that no two of them tie. */
  private String settled(String rows, Keying keying) {
    List<Match.Part> identity = new ArrayList<>(Match.byColumns(keying.columns()).key());
    SqlDialect dialect = session.dialect();
    String settled = rows;
    if (keying.orderBy() != null && keying.scd().keepsVersions()) {
      deletion(model).ifPresent(when -> identity.add(new Match.Computed(when + " is true")));
    } else if (keying.orderBy() != null) {
      settled =
          """
          select %s from (
            select *, rank() over (partition by %s order by %s desc nulls last) as __weir_rank from (%s))
          where __weir_rank = 1"""
              .formatted(
                  dialect.allBut(List.of("__weir_rank")),
                  dialect.identifiers(keying.key()),
                  keying.orderSql(dialect),
                  rows);
    }
    new UniqueKey(identity).requireUniqueIn(settled, session);
    return settled;
  }
}
