package dev.weir.engine.trace;

import dev.weir.base.RelationName;
import dev.weir.engine.lineage.QueryInputs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;

/**
 * Keeps a set of traced rows for each relation, in temporary tables of one session. A relation is
 * read once, when it is first met.
 */
public interface Tracer {
  /** Adds the rows of a relation for which a condition is true. */
  void select(RelationName relation, String condition);

  /**
   * Adds the rows that stand behind the traced rows of a relation to those of its inputs. Every
   * relation that reads it must have been followed before.
   */
  Findings follow(RelationName relation, Making making);

  /** A query of a relation's traced rows. Empty if no query that was followed reads it. */
  Optional<String> rows(RelationName relation);

  /**
   * How a relation's rows were made.
   *
   * @param query gives all of them
   * @param reads the relations that it may read, for where it cannot be followed
   * @param varying the columns that it may give other values for each time that it runs
   * @param key expressions that tell which of its rows a stored one is a version of
   */
  record Making(
      String query,
      QueryInputs inputs,
      SortedSet<RelationName> reads,
      Set<String> varying,
      List<String> key,
      Age age) {}

  /** Whether the stored rows are made from the inputs as they are now. */
  enum Age {
    CURRENT,
    MAYBE_OLDER
  }

  /**
   * What following one relation has shown.
   *
   * @param steps a query of the traced rows of each common table expression, the last one first
   * @param widenings why the inputs' traced rows may be more than those that count
   * @param changed how many traced rows the query now gives with other values
   * @param lost how many it does not give at all
   */
  record Findings(Map<String, String> steps, List<String> widenings, long changed, long lost) {}
}
