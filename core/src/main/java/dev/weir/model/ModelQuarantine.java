package dev.weir.model;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.lake.Stage;
import dev.weir.project.loads.Rule.Otherwise;
import dev.weir.write.Companions;
import dev.weir.write.Layout;
import dev.weir.write.Match;
import dev.weir.write.Removal;
import dev.weir.write.Rules;
import dev.weir.write.Write;
import dev.weir.write.Writer;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** The rows that a model's rules keep out of its table. Each is stored as JSON, with its reason. */
public record ModelQuarantine(Rules rules, Stage stage, Instant now) {
  private static final String REASON = "__weir_reason";

  /** What the rows of a query are to those that are already in quarantine. */
  public enum Extent {
    /** All that the model has, so the earlier ones go. */
    WHOLE,
    INCREMENT
  }

  /**
   * Runs a query once, sets aside the rows that fail, and has the others written. A row that also
   * fails a rule that holds stays among those, so that the check of the table finds it.
   *
   * @param exempt a condition for the rows that no rule applies to
   * @return how many rows were set aside
   */
  public long screen(String query, String exempt, Extent extent, Consumer<String> write) {
    Session session = rules.session();
    SqlDialect dialect = session.dialect();
    List<Column> columns = QueryShape.columns(query, session);
    rules.requireValid(query);
    String judged =
        "select *, case when %s is not true and (%s) is null then %s end as %s from %s"
            .formatted(
                exempt,
                rules.that(Otherwise.HOLD).reason(),
                rules.that(Otherwise.QUARANTINE).reason(),
                REASON,
                rules.over(query));
    try (HeldRows held = HeldRows.of(session, "judged", judged, session.describe(judged))) {
      write.accept(
          "select %s from (%s) where %s is null"
              .formatted(dialect.allBut(List.of(REASON)), held.query(), REASON));
      String failed =
          """
          select %4$s as _source_file, cast(null as bigint) as _line, %1$s as _reason,
            %2$s as _record
          from (%3$s) where %1$s is not null"""
              .formatted(
                  REASON,
                  dialect.json(columns),
                  held.query(),
                  dialect.cast("null", SqlDialect.TEXT));
      keep(failed, extent);
      return session.count(failed);
    }
  }

  /** An increment may bring a row again that failed before, which is then kept once. */
  private void keep(String failed, Extent extent) {
    RelationName table = rules.table().quarantine();
    if (stage.find(table).isPresent() && !Companions.of(rules.table(), stage).contains(table)) {
      throw Problem.of(
              ErrorCode.DUPLICATE_NAME,
              "The rules' rows would go to %s, which another node has built.",
              table)
          .withHint("Give one of the two another name.")
          .toException();
    }
    String rows =
        "select *, %s as _loaded_at from (%s)"
            .formatted(rules.session().dialect().instant(now), failed);
    Writer.apply(
        rules.session(),
        stage,
        table,
        extent == Extent.WHOLE
            ? new Write.Replace(rows, Layout.DEFAULT)
            : new Write.ReplaceWhere(
                rows,
                Layout.DEFAULT,
                new Removal.KeysIn(Match.byColumns(List.of("_record")), rows)));
  }
}
