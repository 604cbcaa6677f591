package dev.weir.model.incremental;

import dev.weir.base.Digest;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import dev.weir.engine.Shortcuts;
import dev.weir.model.HeldRows;
import dev.weir.model.QueryShape;
import dev.weir.project.context.Batch;
import dev.weir.project.manifest.Model;
import dev.weir.write.ColumnNames;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Builds some batches of a microbatch model. Of a batch's query only the rows in its window count.
 * Batches share a query where that is certain to give the same rows. Many run in one statement and
 * are written in one snapshot, unless the model reads its own table and so must see those before.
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
  private final BatchQueries outlines;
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
      Model model, IncrementalTable table, BatchQueries outlines, String sample, Scope scope) {
    this.model = model;
    this.table = table;
    this.outlines = outlines;
    this.session = outlines.session();
    this.scope = scope;
    List<Column> columns = QueryShape.columns(sample, session);
    String written = model.incremental().orElseThrow().microbatch().orElseThrow().eventTime();
    Column column =
        ColumnNames.require(Sql.unquoted(written), columns, "The query, for its event_time,");
    this.eventTime = session.dialect().identifier(column.name());
  }

  /** Whether a model's template names its own table. */
  public static boolean mentionsItself(Model model) {
    return THIS.matcher(model.code().raw()).find();
  }

  /**
   * @param batches in order; there may be gaps between them
   * @param render gives a batch's query
   * @return digests of the outlines of their queries
   */
  public Set<String> build(
      List<Batch> batches, Function<Batch, String> render, Shortcuts shortcuts) {
    boolean mentionsItself = mentionsItself(model);
    Set<String> seen = new TreeSet<>();
    Optional<Function<List<Batch>, String>> sharing = Optional.empty();
    List<Batch> sharers = new ArrayList<>();
    Set<String> tried = new HashSet<>();
    String previous = "";
    for (Batch batch : batches) {
      if (mentionsItself) {
        // The template itself may query the table.
        write();
      }
      String query = render.apply(batch);
      String outline = outlines.outline(query, batch);
      boolean readsItself = query.contains(session.dialect().relation(model.relation()));
      if (!outline.equals(previous)) {
        sharing.ifPresent(shared -> addShared(shared, sharers));
        sharing = Optional.empty();
        seen.add(Digest.of(List.of(outline)));
      } else if (sharers.isEmpty()
          && shortcuts == Shortcuts.TAKEN
          && !mentionsItself
          && !readsItself
          && tried.add(outline)) {
        // An outline is worth analysing only once it has come twice.
        ChronoUnit span =
            model.incremental().orElseThrow().microbatch().orElseThrow().batchSize().unit();
        sharing = outlines.shared(outline, Sql.unquoted(eventTime), span);
      }
      previous = outline;
      if (sharing.isPresent()) {
        sharers.add(batch);
        continue;
      }
      if (readsItself) {
        write();
      }
      add(query, List.of(batch));
    }
    sharing.ifPresent(shared -> addShared(shared, sharers));
    write();
    return seen;
  }

  private void addShared(Function<List<Batch>, String> shared, List<Batch> sharers) {
    add(shared.apply(sharers), sharers);
    sharers.clear();
  }

  private void add(String query, List<Batch> batches) {
    queries.add(
        "select * from %s where %s"
            .formatted(
                Sql.enclosed(query), Batch.within(eventTime, batches, session.dialect().engine())));
    unwritten.addAll(batches);
    if (queries.size() == BATCHES_IN_STATEMENT) {
      compute();
    }
    if (held.size() == STATEMENTS_IN_WRITE) {
      write();
    }
  }

  private void compute() {
    if (queries.isEmpty()) {
      return;
    }
    String union = session.dialect().unionByName(queries);
    held.add(HeldRows.of(session, "batches_" + held.size(), union, session.describe(union)));
    queries.clear();
  }

  private void write() {
    compute();
    if (held.isEmpty()) {
      return;
    }
    String rows = session.dialect().unionByName(held.stream().map(HeldRows::query).toList());
    if (scope == Scope.WHOLE_TABLE) {
      table.rebuild(rows);
    } else {
      table.replaceWhere(rows, Batch.within(eventTime, unwritten, session.dialect().engine()));
    }
    scope = Scope.OWN_ROWS;
    held.forEach(HeldRows::close);
    held.clear();
    unwritten.clear();
  }
}
