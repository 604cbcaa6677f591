package dev.weir.engine.duckdb;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Spelling;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.lake.LakeTable;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Shows lake relations to DuckDB as views, each when a statement first may need it and again
 * whenever it has changed. Thread-safe.
 */
final class LakeCatalog {
  /**
   * @param reads what the relation's own SQL may mention
   * @param refusal why it cannot be read. It is told only to a statement that does read it.
   */
  private record Shown(String token, Mentions reads, @Nullable Problem refusal) {}

  private record Mentions(Set<RelationName> names, boolean all) {
    static final Mentions NONE = new Mentions(Set.of(), false);
  }

  private final LakeNames names;
  private final Link link;
  private final Map<RelationName, Shown> shown = new ConcurrentSkipListMap<>();
  private final Set<String> schemas = new HashSet<>();
  private boolean changedSinceListing;

  /**
   * What the views and macros that statements have made may mention. Any statement may use them.
   */
  private final Set<RelationName> standing = ConcurrentHashMap.newKeySet();

  private final Set<String> macros = ConcurrentHashMap.newKeySet();

  LakeCatalog(LakeNames names, Link link) {
    this.names = names;
    this.link = link;
  }

  /** Makes all that some SQL may read current, and returns those relations. */
  List<Relation> prepare(List<Token> tokens) {
    Mentions mentions = mentions(tokens, names.searchPath());
    noteDefinitions(tokens, mentions);
    Deque<RelationName> pending = new ArrayDeque<>(mentions.names());
    pending.addAll(standing);
    Set<RelationName> seen = new HashSet<>();
    List<Relation> found = new ArrayList<>();
    boolean all = mentions.all();
    while (!all && !pending.isEmpty()) {
      RelationName name = pending.remove();
      if (seen.add(name)) {
        Optional<Relation> relation = names.relations().find(name);
        relation.ifPresent(found::add);
        Mentions reads = refresh(name, relation);
        pending.addAll(reads.names());
        all = reads.all();
      }
    }
    return all ? prepareAll() : found;
  }

  /** Whether a statement has made a macro of this name, which may hide a built-in function. */
  boolean hasMacro(String foldedName) {
    return macros.contains(foldedName);
  }

  /** The problem of an error, with what the lake knows about a table that was not found. */
  Problem explain(EngineError error) {
    Problem problem = error.problem();
    String missing = error.missingTable().orElse(null);
    if (missing == null) {
      return problem;
    }
    for (Map.Entry<RelationName, Shown> entry : shown.entrySet()) {
      Problem refusal = entry.getValue().refusal();
      if (refusal != null && entry.getKey().name().equalsIgnoreCase(missing)) {
        return refusal;
      }
    }
    Collection<RelationName> known = names.relations().names();
    return Spelling.nearest(missing, known.stream().map(RelationName::name).toList())
        .flatMap(nearest -> known.stream().filter(name -> name.name().equals(nearest)).findFirst())
        .map(name -> problem.withHint("Did you mean '" + name + "'?"))
        .orElse(problem);
  }

  private List<Relation> prepareAll() {
    synchronized (link) {
      Set<RelationName> every = new HashSet<>(shown.keySet());
      every.addAll(names.relations().names());
      boolean changed =
          changedSinceListing || every.stream().anyMatch(name -> !isCurrent(name, find(name)));
      List<Relation> found = new ArrayList<>();
      for (RelationName name : every.stream().sorted().toList()) {
        Optional<Relation> relation = find(name);
        relation.ifPresent(found::add);
        // DuckDB lists the columns that a view had when it was last bound, whatever it reads.
        if (!isCurrent(name, relation) || (changed && relation.orElse(null) instanceof LakeView)) {
          show(name, relation);
        }
      }
      changedSinceListing = false;
      return found;
    }
  }

  private Mentions refresh(RelationName name, Optional<Relation> relation) {
    if (!isCurrent(name, relation)) {
      synchronized (link) {
        // Look again, or a thread that waited here would put an older state over a newer one.
        Optional<Relation> latest = find(name);
        if (!isCurrent(name, latest)) {
          show(name, latest);
        }
      }
    }
    Shown current = relation.isPresent() ? shown.get(name) : null;
    return current == null ? Mentions.NONE : current.reads();
  }

  private boolean isCurrent(RelationName name, Optional<Relation> relation) {
    Shown current = shown.get(name);
    return current == null
        ? relation.isEmpty()
        : relation.isPresent() && relation.get().token().equals(current.token());
  }

  private void show(RelationName name, Optional<Relation> found) {
    changedSinceListing = true;
    if (found.isEmpty()) {
      drop(name);
      shown.remove(name);
      return;
    }
    Relation relation = found.get();
    try {
      shown.put(name, new Shown(relation.token(), define(relation), null));
    } catch (WeirException failure) {
      Problem cause = failure.problem();
      if (cause.code() != ErrorCode.NOT_SUPPORTED && cause.code() != ErrorCode.SQL_ERROR) {
        throw failure;
      }
      drop(name);
      String message = "Cannot read " + relation.name() + ". " + cause.message();
      Problem refusal = new Problem(cause.code(), message, null, cause.details(), cause.hint());
      shown.put(name, new Shown(relation.token(), Mentions.NONE, refusal));
    }
  }

  private Mentions define(Relation relation) {
    String schema = relation.name().schema();
    if (!schemas.contains(schema)) {
      link.execute(
          "create schema if not exists %s.%s"
              .formatted(Sql.identifier(names.database()), Sql.identifier(schema)));
      schemas.add(schema);
    }
    String query;
    Mentions reads = Mentions.NONE;
    if (relation instanceof LakeView view) {
      query = names.sql(view);
      List<Token> tokens = Tokens.of(query);
      if (tokens.stream().anyMatch(token -> token.is(";"))) {
        throw Problem.of(ErrorCode.NOT_SUPPORTED, "Its SQL is not a single query.").toException();
      }
      reads = mentions(tokens, names.searchPath(view));
    } else {
      query = new TableScan((LakeTable) relation).rows();
    }
    // With binding put off, views can be made in any order.
    link.execute(
        "create or replace view %s with (defer_binding) as %s"
            .formatted(names.qualified(relation.name()), Sql.enclosed(query)));
    return reads;
  }

  private void drop(RelationName name) {
    link.execute("drop view if exists " + names.qualified(name));
  }

  private Optional<Relation> find(RelationName name) {
    return names.relations().find(name);
  }

  private Mentions mentions(List<Token> tokens, List<String> searchPath) {
    return new Mentions(names.candidates(tokens, searchPath), LakeNames.reachesAll(tokens));
  }

  private void noteDefinitions(List<Token> tokens, Mentions mentions) {
    if (tokens.stream().noneMatch(token -> token.is("create"))) {
      return;
    }
    boolean naming = false;
    for (int index = 1; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      boolean macro = token.is("macro") || token.is("function");
      if ((macro || token.is("view"))
          && Set.of("create", "replace", "temp", "temporary")
              .contains(tokens.get(index - 1).folded())) {
        standing.addAll(mentions.names());
        naming = macro;
      } else if (naming && token.is("(")) {
        macros.add(tokens.get(index - 1).folded());
        naming = false;
      }
    }
  }
}
