package dev.weir.model.incremental;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.QueryFacts;
import dev.weir.engine.Session;
import dev.weir.engine.TimeColumns;
import dev.weir.project.context.Batch;
import dev.weir.project.context.TimedInput;
import dev.weir.project.manifest.Model;
import dev.weir.write.ColumnNames;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Takes the windows out of the queries of a microbatch model. What is left is an <em>outline</em>,
 * which is the same for every batch unless the template looks at the batch.
 */
public record BatchQueries(List<TimedInput> inputs, Session session) {
  private static final String STAND_IN = "__weir_batch_";

  public String outline(String query, Batch batch) {
    String outline = query;
    for (int index = 0; index < inputs.size(); index++) {
      outline = outline.replace("(" + inputs.get(index).in(batch) + ")", standIn(index));
    }
    return outline;
  }

  /** What an outline reads whole, whatever the batch. */
  public QueryFacts facts(String outline) {
    return session.analyse(fill(outline, index -> "select 1"));
  }

  /**
   * A maker of one query for several batches, from their condition on a time. Empty unless that
   * query is certain to give the rows that the batches' own queries would.
   */
  Optional<Function<List<Batch>, String>> shared(String outline, String time, ChronoUnit span) {
    List<Integer> read =
        IntStream.range(0, inputs.size())
            .filter(index -> outline.contains(standIn(index)))
            .boxed()
            .toList();
    if (read.size() != 1 || !facts(outline).repeatable()) {
      return Optional.empty();
    }
    TimedInput input = inputs.get(read.get(0));
    if (input.node() instanceof Model model && model.isEphemeral()) {
      return Optional.empty();
    }
    List<Column> columns = session.describe(input.where("true"));
    return ColumnNames.findColumn(Sql.unquoted(input.time()), columns)
        .map(column -> new TimeColumns(STAND_IN + read.get(0), column, time, span))
        .filter(times -> session.keepsApart(outline, times))
        .map(
            times ->
                batches ->
                    fill(
                        outline,
                        index -> input.where(Batch.within(input.time(), batches, input.engine()))));
  }

  private String fill(String outline, IntFunction<String> queries) {
    String query = outline;
    for (int index = 0; index < inputs.size(); index++) {
      query = query.replace(standIn(index), "(" + queries.apply(index) + ")");
    }
    return query;
  }

  private static String standIn(int index) {
    return "(select * from " + STAND_IN + index + ")";
  }
}
