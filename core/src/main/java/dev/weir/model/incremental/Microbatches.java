package dev.weir.model.incremental;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.model.HeldRows;
import dev.weir.model.QueryShape;
import dev.weir.project.context.Batch;
import dev.weir.project.manifest.Model;
import dev.weir.write.ColumnNames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Builds some batches of a microbatch model. Each has a query of its own, of which only the rows in
 * its window count. Many run in one statement and are written in one snapshot, unless the model
 * reads its own table and so must see the batches before.
 */
public final class Microbatches {
  private static final int BATCHES_IN_STATEMENT = 32;

  /** Keeps the union that a write reads within the depth that the engine parses. */
  private static final int STATEMENTS_IN_WRITE = 256;

  /** The word within a tag, and so not in a comment of the SQL. */
  private static final Pattern THIS = Pattern.compile("\\{[{%][^}]*\\bthis\\b");

  /** Whether the batches take the place of the whole table, or only of their own rows. */
  public enum Scope {
    WHOLE_TABLE,
    OWN_ROWS
  }

  private final Model model;
  private final IncrementalTable table;
  private final Session session;
  private final List<String> queries = new ArrayList<>();
  private final List<HeldRows> held = new ArrayList<>();
  private final List<Batch> unwritten = new ArrayList<>();
  private final String eventTime;
  private Scope scope;

  /**
   * @param sample the query of any batch
   */
  public Microbatches(
      Model model, IncrementalTable table, Session session, String sample, Scope scope) {
    this.model = model;
    this.table = table;
    this.session = session;
    this.scope = scope;
    List<Column> columns = QueryShape.columns(sample, session);
    String written = model.incremental().orElseThrow().microbatch().orElseThrow().eventTime();
    Column column =
        ColumnNames.require(Sql.unquoted(written), columns, "The query, for its event_time,");
    this.eventTime = Sql.identifier(column.name());
  }

  /**
   * @param batches in order; there may be gaps between them
   * @param render gives a batch's query
   */
  public void build(List<Batch> batches, Function<Batch, String> render) {
    boolean mentionsItself = THIS.matcher(model.code().raw()).find();
    for (Batch batch : batches) {
      if (mentionsItself) {
        // The template itself may query the table.
        write();
      }
      String query = render.apply(batch);
      if (query.contains(model.relation().sql())) {
        write();
      }
      queries.add(
          "select * from %s where %s"
              .formatted(Sql.enclosed(query), within(batch.start(), batch.end())));
      unwritten.add(batch);
      if (queries.size() == BATCHES_IN_STATEMENT) {
        compute();
      }
      if (held.size() == STATEMENTS_IN_WRITE) {
        write();
      }
    }
    write();
  }

  private void compute() {
    if (queries.isEmpty()) {
      return;
    }
    String union = String.join(" union all by name ", queries);
    held.add(HeldRows.of(session, "batches_" + held.size(), union, session.describe(union)));
    queries.clear();
  }

  private void write() {
    compute();
    if (held.isEmpty()) {
      return;
    }
    String rows =
        held.stream().map(HeldRows::query).collect(Collectors.joining(" union all by name "));
    if (scope == Scope.WHOLE_TABLE) {
      table.rebuild(rows);
    } else {
      table.replaceWhere(rows, windows());
    }
    scope = Scope.OWN_ROWS;
    held.forEach(HeldRows::close);
    held.clear();
    unwritten.clear();
  }

  /** The condition for the rows of the unwritten batches, with neighbours joined. */
  private String windows() {
    List<String> spans = new ArrayList<>();
    Instant start = unwritten.get(0).start();
    Instant end = start;
    for (Batch batch : unwritten) {
      if (!batch.start().equals(end)) {
        spans.add(within(start, end));
        start = batch.start();
      }
      end = batch.end();
    }
    spans.add(within(start, end));
    return String.join(" or ", spans);
  }

  private String within(Instant start, Instant end) {
    return Batch.within(eventTime, start, end);
  }
}
