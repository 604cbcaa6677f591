package dev.weir.engine.duckdb.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.engine.duckdb.tree.Trees;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How far one window function reaches from each row. Places in a partition count from 1, and rows
 * that tie in its order go together, since any of them may come first the next time.
 */
final class Window {
  private static final String ALL_BEFORE = "UNBOUNDED_PRECEDING";
  private static final String ALL_AFTER = "UNBOUNDED_FOLLOWING";

  private final JsonNode call;
  private final Function<JsonNode, String> note;
  private final String partition;
  private final String firstTied;
  private final String lastTied;
  private final Reach reach;

  /**
   * @param first the first place that a row reads, as SQL over its notes
   * @param widening why that may be more than it needs
   */
  private record Reach(String first, String last, @Nullable String widening) {}

  /**
   * @param note adds an expression to the notes of the select, and gives its name there
   */
  Window(JsonNode call, Function<JsonNode, String> note) {
    this.call = call;
    this.note = note;
    this.partition =
        call.has("partitions")
            ? note.apply(Nodes.call("hash", Trees.elements(call.path("partitions"))))
            : "0";
    this.firstTied =
        note.apply(over("rank", ALL_BEFORE, "CURRENT_ROW_RANGE").put("type", "WINDOW_RANK"));
    this.lastTied = count(ALL_BEFORE, "CURRENT_ROW_RANGE");
    this.reach = reach();
  }

  /** The same rows, of which those are wanted too that the windows of the wanted ones read. */
  static Held reached(List<Window> windows, Held rows, Trail trail) {
    if (windows.isEmpty()) {
      return rows;
    }
    Held reached = rows.afresh();
    for (Window window : windows) {
      window.tell(rows, trail);
      reached.want(window.read(rows));
    }
    return reached;
  }

  private Reach reach() {
    String function = Trees.function(call);
    if (call.has("arg_orders") && !Trees.type(call).equals("WINDOW_AGGREGATE")) {
      return new Reach("1", size(), "it has " + function + " with an order of its own");
    }
    return switch (function) {
      case "lag", "lead" -> neighbour(function);
      case "row_number", "rank", "dense_rank", "rank_dense" -> new Reach("1", lastTied, null);
      case "ntile", "percent_rank", "cume_dist", "fill" -> new Reach("1", size(), null);
      default ->
          new Reach(
              "least(%s, %s - %s + 1)"
                  .formatted(firstTied, size(), count(call.path("start").asText(), ALL_AFTER)),
              "greatest(%s, %s)".formatted(lastTied, count(ALL_BEFORE, call.path("end").asText())),
              null);
    };
  }

  private Reach neighbour(String function) {
    JsonNode offset = call.at("/arguments/1/expression");
    long distance = offset.isMissingNode() ? 1 : offset.at("/literal/text").asLong(-1);
    if (distance < 0 || call.path("ignore_nulls").asBoolean()) {
      return new Reach(
          "1", size(), "it has " + function + " over a distance that is not a plain number");
    }
    return function.equals("lag")
        ? new Reach(firstTied + " - " + distance, lastTied, null)
        : new Reach(firstTied, lastTied + "::hugeint + " + distance, null);
  }

  private String size() {
    return count(ALL_BEFORE, ALL_AFTER);
  }

  private String count(String start, String end) {
    return note.apply(over("count", start, end));
  }

  /** A function of no arguments over the same partitions and order, with a frame of its own. */
  private ObjectNode over(String function, String start, String end) {
    ObjectNode window = Trees.without(call, "arguments", "arg_orders", "filter_expr", "schema");
    Nodes.rename(window, "WINDOW_AGGREGATE", function).put("start", start).put("end", end);
    window
        .put("exclude_clause", "NO_OTHER")
        .put("distinct", false)
        .put("ignore_nulls", false)
        .put("has_ignore_nulls", false);
    for (String side : List.of("start", "end")) {
      if (!window.path(side).asText().startsWith("EXPR_")) {
        window.remove(side + "_expr");
      }
    }
    return window;
  }

  /** Each row meets the last span that begins at or before it, with the farthest end so far. */
  private String read(Held rows) {
    return """
        select id from (select id, %s as part, %s as first_tied, %s as last_tied from %s) as places
        asof join (
          select part, start, max(max(finish)) over (partition by part order by start) as finish
          from (select %1$s as part, %s as start, %s as finish from %s) group by part, start
        ) as spans on places.part = spans.part and last_tied >= start
        where first_tied <= finish"""
        .formatted(
            partition,
            firstTied,
            lastTied,
            rows.notes(),
            reach.first(),
            reach.last(),
            rows.wantedNotes());
  }

  private void tell(Held rows, Trail trail) {
    if (reach.widening() != null) {
      trail.widened(reach.widening());
    } else if (countsRows()) {
      tie(rows, "id in (" + read(rows) + ")", trail).ifPresent(trail::widened);
    }
  }

  /** Says that some rows tie, if that can change what the function gives. */
  Optional<String> tie(Held rows, Trail trail) {
    boolean takesPlace =
        List.of("first_value", "last_value", "nth_value", "ntile").contains(Trees.function(call));
    return countsRows() || takesPlace ? tie(rows, "true", trail) : Optional.empty();
  }

  private Optional<String> tie(Held rows, String condition, Trail trail) {
    String ties =
        "select count(*) from %s where %s and %s < %s"
            .formatted(rows.notes(), condition, firstTied, lastTied);
    return trail.session().number(ties) == 0
        ? Optional.empty()
        : Optional.of(
            "rows tie in the order of " + Trees.function(call) + ", and each of them is counted");
  }

  private boolean countsRows() {
    return List.of("lag", "lead", "row_number").contains(Trees.function(call))
        || call.path("start").asText().endsWith("_ROWS")
        || call.path("end").asText().endsWith("_ROWS");
  }
}
