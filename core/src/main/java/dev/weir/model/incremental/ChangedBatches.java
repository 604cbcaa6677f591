package dev.weir.model.incremental;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.RowChanges;
import dev.weir.engine.Session;
import dev.weir.engine.SqlDialect;
import dev.weir.project.context.Batch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Finds the batches in which a parent's rows differ.
 *
 * @param time the parent's event time, as SQL
 */
public record ChangedBatches(Session session, BatchCalendar calendar, String time) {
  /** The batches that have any of a query's rows. */
  public List<Batch> holding(String rows) {
    return batches("select distinct __weir_batch from " + dated(rows, "0 as __weir_none"));
  }

  /** A row that was only written again, as by a rebuild or a compaction, changes no batch. */
  public List<Batch> in(RowChanges changes) {
    String counts =
        "select __weir_batch, sum(__weir_sign) from (%s) group by all"
            .formatted(both(changes, "0 as __weir_none"));
    List<Batch> changed = new ArrayList<>();
    List<Long> balanced = new ArrayList<>();
    for (Map.Entry<Long, Long> batch :
        session.list(counts, row -> Map.entry(row.number(0), row.number(1)))) {
      if (batch.getValue() == 0) {
        balanced.add(batch.getKey());
      } else {
        changed.add(at(batch.getKey()));
      }
    }
    if (!balanced.isEmpty()) {
      // As text, values that are merely equal, such as -0 and 0, differ.
      changed.addAll(
          batches(
              """
              select distinct __weir_batch from (
                select %s, sum(__weir_sign) as __weir_balance from (%s)
                where __weir_batch in (%s) group by all)
              where __weir_balance != 0"""
                  .formatted(
                      session.dialect().allBut(List.of("__weir_sign")),
                      both(changes, exactValues(changes)),
                      balanced.stream().map(String::valueOf).collect(Collectors.joining(", ")))));
    }
    return changed;
  }

  private String exactValues(RowChanges changes) {
    SqlDialect dialect = session.dialect();
    List<String> values = new ArrayList<>();
    for (Column column : session.describe(changes.added())) {
      values.add(
          dialect.exact(dialect.identifier(column.name()), column.type())
              + " as value_"
              + values.size());
    }
    return String.join(", ", values);
  }

  private String both(RowChanges changes, String values) {
    return "select 1 as __weir_sign, * from %s union all select -1, * from %s"
        .formatted(dated(changes.added(), values), dated(changes.removed(), values));
  }

  private String dated(String rows, String values) {
    SqlDialect dialect = session.dialect();
    String start =
        "date_trunc('%s', %s)"
            .formatted(calendar.settings().batchSize(), Batch.inUtc(time, dialect.engine()));
    return "(select cast(%s as bigint) as __weir_batch, %s from %s where %s)"
        .formatted(
            dialect.epochSeconds(start, SqlDialect.TIMESTAMP),
            values,
            Sql.enclosed(rows),
            Batch.within(time, calendar.begin(), calendar.until(), dialect.engine()));
  }

  private List<Batch> batches(String starts) {
    return session.list(starts, row -> at(row.number(0)));
  }

  private Batch at(long epochSecond) {
    return calendar.at(Instant.ofEpochSecond(epochSecond));
  }
}
