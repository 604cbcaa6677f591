package dev.weir.engine.duckdb.trace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.engine.Session;
import dev.weir.engine.SqlException;
import dev.weir.engine.duckdb.tree.Syntax;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The steps of one query that have been run, each with the way back to the rows that it read. */
final class Trail {
  private final Shelf shelf;
  private final Syntax syntax;
  private final Deque<Step> steps = new ArrayDeque<>();
  private final Set<String> widenings = new LinkedHashSet<>();
  private final List<Supplier<Optional<String>>> ties = new ArrayList<>();

  private record Step(Held rows, Consumer<Held> back) {}

  Trail(Shelf shelf, Syntax syntax) {
    this.shelf = shelf;
    this.syntax = syntax;
  }

  Session session() {
    return shelf.session();
  }

  Syntax syntax() {
    return syntax;
  }

  /**
   * Runs a step.
   *
   * @param back is given the step's rows, and wants those that the wanted ones are made from
   */
  Held run(String query, Consumer<Held> back) {
    Held rows = shelf.hold(query);
    steps.push(new Step(rows, back));
    return rows;
  }

  Held run(JsonNode query, Consumer<Held> back) {
    return run(syntax.print(query), back);
  }

  /** A step that changes nothing, but whose wanted rows are counted by themselves. */
  Held pass(Held source) {
    Held rows = shelf.share(source);
    steps.push(new Step(rows, same -> source.want(same.wantedIds())));
    return rows;
  }

  /** Makes a query read held rows only, and gives them. */
  List<Held> attach(JsonNode query, Names names) {
    List<Held> read = new ArrayList<>();
    for (JsonNode table : syntax.tables(query)) {
      names
          .find(table)
          .ifPresent(
              held -> {
                Nodes.point(table, held);
                read.add(held);
              });
    }
    return read;
  }

  /** Whether a query can run without the one around it. */
  boolean standsAlone(JsonNode query, Names names) {
    // Such a pivot does not bind before it has run.
    if (query.findValue(Pivot.VALUE_LIST) != null) {
      return true;
    }
    JsonNode copy = query.deepCopy();
    attach(copy, names);
    try {
      session().describe(syntax.print(copy));
      return true;
    } catch (SqlException unbound) {
      return false;
    }
  }

  /** Wants every row of some tables, since it cannot be told which of them count. */
  void widen(List<Held> tables, String reason) {
    tables.forEach(Held::wantAll);
    if (!tables.isEmpty()) {
      widened(reason);
    }
  }

  void widened(String reason) {
    widenings.add(reason);
  }

  List<String> widenings() {
    return List.copyOf(widenings);
  }

  /**
   * @param tie tells of the rows that tie in a step that has been run, if any do
   */
  void mayTie(Supplier<Optional<String>> tie) {
    ties.add(tie);
  }

  /** Where rows tie in the order of a window, whether or not they are wanted. */
  List<String> ties() {
    return ties.stream().flatMap(tie -> tie.get().stream()).toList();
  }

  /** A step comes after all that it reads, so its wanted rows are complete when its turn comes. */
  void walkBack() {
    for (Step step : steps) {
      if (step.rows().countWanted() > 0) {
        step.back().accept(step.rows());
      }
    }
  }
}
