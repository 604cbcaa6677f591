package dev.weir.engine.duckdb.trace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.RelationName;
import dev.weir.engine.SqlException;
import dev.weir.engine.duckdb.tree.Syntax;
import dev.weir.engine.trace.Tracer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One attempt to follow the traced rows of a relation back to its inputs. It leaves no mark on them
 * until it is concluded.
 */
final class Following {
  private final Shelf shelf;
  private final Syntax syntax;
  private final Tracer.Making making;
  private final Function<RelationName, Held> lake;
  private final Trail trail;
  private final Steps steps;
  private final Map<RelationName, Held> inputs = new TreeMap<>();
  private long changed;
  private long lost;
  private boolean gaveUp;

  Following(Shelf shelf, Syntax syntax, Tracer.Making making, Function<RelationName, Held> lake) {
    this.shelf = shelf;
    this.syntax = syntax;
    this.making = making;
    this.lake = lake;
    this.trail = new Trail(shelf, syntax);
    this.steps = new Steps(trail);
  }

  /**
   * @param tree that of the query, or of one that stands in for it. It is left as it is.
   */
  Following attempt(Held stored, JsonNode tree) {
    making.reads().forEach(this::input);
    if (stored.countWanted() > 0) {
      if (tree.isMissingNode()) {
        widen("DuckDB gives no syntax tree for its SQL");
      } else {
        try {
          follow(stored, tree.deepCopy());
        } catch (SqlException failure) {
          widen(
              "its query cannot be run again ("
                  + failure.problem().message().lines().findFirst().orElse("")
                  + ")");
        }
      }
    }
    return this;
  }

  /** How many traced rows it has not accounted for; the most if it has given up. */
  long unexplained() {
    return gaveUp ? Long.MAX_VALUE : changed + lost;
  }

  Trail trail() {
    return trail;
  }

  /**
   * @param keep copies a step's wanted rows to where they outlast the shelf, and gives a query of
   *     them
   */
  Tracer.Findings conclude(Function<Held, String> keep) {
    inputs.forEach((name, rows) -> lake.apply(name).want(rows.wantedIds()));
    List<Map.Entry<String, Held>> named = new ArrayList<>(steps.named().entrySet());
    Collections.reverse(named);
    Map<String, String> kept = new LinkedHashMap<>();
    named.forEach(step -> kept.put(step.getKey(), keep.apply(step.getValue())));
    return new Tracer.Findings(kept, trail.widenings(), changed, lost);
  }

  private void follow(Held stored, JsonNode tree) {
    Nodes.detach(tree);
    Held computed = steps.query(Ties.unlimited(tree), names(UnaryOperator.identity()));
    if (!identify(stored, computed)) {
      widen("its query does not give the stored rows again");
      return;
    }
    trail.walkBack();
    if (!suffices(tree, computed)) {
      widen("over fewer rows its query gives other values");
    }
  }

  /**
   * Wants the computed rows that the stored ones are: by all columns, or else by those that do not
   * vary, or else by the key. False if some are not found although they must be there.
   */
  private boolean identify(Held stored, Held computed) {
    Held left = Likeness.byName(stored, computed, name -> true).match(stored, computed);
    if (!making.varying().isEmpty() && left.countWanted() > 0) {
      left = steady(stored, computed).match(left, computed);
    }
    long unmatched = left.countWanted();
    if (unmatched > 0 && making.age() == Tracer.Age.CURRENT) {
      lost = unmatched;
      return false;
    }
    if (unmatched > 0 && !making.key().isEmpty()) {
      List<Likeness.Pair> key =
          making.key().stream().map(part -> new Likeness.Pair(part, part, null)).toList();
      left = new Likeness(key).match(left, computed);
    }
    lost = left.countWanted();
    changed = unmatched - lost;
    if (computed.countWanted() > stored.countWanted() - lost) {
      trail.widened("its query gives several rows that cannot be told from a traced one");
    }
    return true;
  }

  private Likeness steady(Held wanted, Held other) {
    return Likeness.byName(
        wanted, other, name -> making.varying().stream().noneMatch(name::equalsIgnoreCase));
  }

  /**
   * Whether the query gives the wanted rows from the traced rows alone. Leaving rows out can also
   * bring rows in, as where an outer join then finds no partner, and those may change a sum.
   */
  private boolean suffices(JsonNode tree, Held computed) {
    if (inputs.values().stream().allMatch(Held::isAllWanted)) {
      return true;
    }
    Map<Held, Held> traced = new HashMap<>();
    trail.attach(
        tree, names(all -> traced.computeIfAbsent(all, rows -> shelf.hold(rows.wantedRows()))));
    try {
      Held again = shelf.hold(syntax.print(tree));
      return steady(computed, again).match(computed, again).countWanted() == 0;
    } catch (SqlException failure) {
      return false;
    }
  }

  private void widen(String reason) {
    gaveUp = true;
    steps.named().values().forEach(Held::wantAll);
    trail.widen(List.copyOf(inputs.values()), reason);
  }

  private Names names(UnaryOperator<Held> choice) {
    return new Names(
        Map.of(),
        parts ->
            syntax.meanings(parts, making.inputs()).stream()
                .filter(name -> making.inputs().columns().apply(name).isPresent())
                .findFirst()
                .map(this::input)
                .map(choice));
  }

  private Held input(RelationName name) {
    return inputs.computeIfAbsent(name, unused -> shelf.share(lake.apply(name)));
  }
}
