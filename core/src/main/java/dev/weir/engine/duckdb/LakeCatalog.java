package dev.weir.engine.duckdb;

import dev.weir.base.EngineKind;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Spelling;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.Handover;
import dev.weir.engine.Names;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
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
import java.util.TreeMap;
import java.util.TreeSet;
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

  /**
   * @param all whether it may read any relation, by a name that it computes
   * @param lists whether it may list the catalog
   */
  private record Mentions(Set<RelationName> names, boolean all, boolean lists) {
    static final Mentions NONE = new Mentions(Set.of(), false, false);

    Mentions and(Mentions other) {
      Set<RelationName> both = new HashSet<>(names);
      both.addAll(other.names);
      return new Mentions(both, all || other.all, lists || other.lists);
    }
  }

  private final LakeNames names;
  private final Link link;
  private final Handover handover;
  private final Map<RelationName, Shown> shown = new ConcurrentSkipListMap<>();
  private final Set<String> schemas = new HashSet<>();
  private final Definitions definitions = new Definitions();
  private final OtherDatabases databases;
  private final Listing listing;

  /**
   * What the views and macros that statements have made may mention. Any statement may use them.
   */
  private volatile Mentions standing = Mentions.NONE;

  private volatile boolean reconfigured;

  LakeCatalog(LakeNames names, Link link, Handover handover) {
    this.handover = handover;
    this.names = names;
    this.link = link;
    this.databases = new OtherDatabases(names, link);
    this.listing = new Listing(names, databases, link);
  }

  /** Makes all that some SQL may read current for a connection, and returns those relations. */
  List<Relation> prepare(List<Token> tokens, Link reader) {
    Mentions own = mentions(tokens, searchPath());
    if (definitions.note(tokens)) {
      synchronized (link) {
        standing = standing.and(own);
      }
    }
    Mentions mentions = own.and(standing);
    Deque<RelationName> pending = new ArrayDeque<>(mentions.names());
    Set<RelationName> seen = new HashSet<>();
    List<Relation> found = new ArrayList<>();
    boolean all = mentions.all();
    boolean lists = mentions.lists();
    boolean widened = false;
    while (!pending.isEmpty() || all != widened) {
      if (all && !widened) {
        pending.addAll(shown.keySet());
        pending.addAll(names.relations().names());
        widened = true;
      }
      RelationName name = pending.poll();
      if (name != null && seen.add(name)) {
        Optional<Relation> relation = find(name);
        relation.ifPresent(found::add);
        Mentions reads = refresh(name, relation);
        pending.addAll(reads.names());
        all |= reads.all();
        lists |= reads.lists();
      }
    }
    if (lists) {
      namespaces().forEach(this::requireSchema);
      listing.showTo(reader);
    }
    reader.reach().add(found);
    return found;
  }

  Definitions definitions() {
    return definitions;
  }

  OtherDatabases databases() {
    return databases;
  }

  /** What a view must keep besides its query, to be readable in any later run. */
  Map<String, String> viewProperties(String query) {
    Map<String, String> properties = new TreeMap<>(definitions.propertiesFor(query));
    properties.put(Names.DATABASE_PROPERTY, names.database());
    return properties;
  }

  /** Notes that a statement has changed a setting that may change results, or what names mean. */
  void reconfigure() {
    reconfigured = true;
  }

  boolean isReconfigured() {
    return reconfigured;
  }

  /** Has each view defined again when it is next read, since the files that it names may move. */
  void forgetViews() {
    synchronized (link) {
      shown.replaceAll(
          (name, state) ->
              find(name).orElse(null) instanceof LakeView
                  ? new Shown("", state.reads(), state.refusal())
                  : state);
    }
  }

  void requireSchema(String schema) {
    synchronized (link) {
      if (!schemas.contains(schema)) {
        link.execute(
            "create schema if not exists %s.%s"
                .formatted(Sql.identifier(names.database()), Sql.identifier(schema)));
        schemas.add(schema);
      }
    }
  }

  /** Runs a change to what all connections share, which may drop schemas that were made here. */
  void change(Runnable work) {
    synchronized (link) {
      List<RelationName> gone =
          shown.keySet().stream().filter(name -> find(name).isEmpty()).toList();
      gone.forEach(name -> show(name, Optional.empty()));
      schemas.clear();
      work.run();
    }
  }

  private Set<String> namespaces() {
    Set<String> namespaces = new TreeSet<>();
    names.relations().names().forEach(name -> namespaces.add(name.schema()));
    return namespaces;
  }

  private List<String> searchPath() {
    return reconfigured ? List.copyOf(namespaces()) : names.searchPath();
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

  private Mentions refresh(RelationName name, Optional<Relation> relation) {
    if (relation.orElse(null) instanceof LakeView view && isForeign(view)) {
      showRows(view);
    } else if (!isCurrent(name, relation)) {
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

  /** The other engine may read this one's views meanwhile, so no lock is held while it works. */
  private void showRows(LakeView view) {
    Optional<Relation> rows = Optional.of(handover.rows(view));
    synchronized (link) {
      if (!isCurrent(view.name(), rows)) {
        show(view.name(), rows);
      }
    }
  }

  private static boolean isForeign(Relation relation) {
    return relation instanceof LakeView view && view.engine() != EngineKind.DUCKDB;
  }

  private boolean isCurrent(RelationName name, Optional<Relation> relation) {
    Shown current = shown.get(name);
    return current == null
        ? relation.isEmpty()
        : relation.isPresent() && relation.get().token().equals(current.token());
  }

  private void show(RelationName name, Optional<Relation> found) {
    if (found.isEmpty()) {
      drop(name);
      shown.remove(name);
      return;
    }
    Relation relation = found.get();
    try {
      shown.put(
          name,
          new Shown(
              relation.token(),
              define(find(name).map(Relation::name).orElse(name), relation),
              null));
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

  private Mentions define(RelationName name, Relation relation) {
    requireSchema(name.schema());
    String query;
    Mentions reads = Mentions.NONE;
    if (relation instanceof LakeView view) {
      query = names.sql(view);
      List<Token> tokens = Tokens.of(query);
      if (tokens.stream().anyMatch(token -> token.is(";"))) {
        throw Problem.of(ErrorCode.NOT_SUPPORTED, "Its SQL is not a single query.").toException();
      }
      definitions.restore(view.properties(), this::restore);
      reads = mentions(tokens, names.searchPath(view)).and(standing);
    } else {
      query = TableScan.rowsOf(link.scans(), (LakeTable) relation);
    }
    // With binding put off, views can be made in any order.
    link.execute(
        "create or replace view %s with (defer_binding) as %s"
            .formatted(names.qualified(name), Sql.enclosed(query)));
    return reads;
  }

  private void restore(Definition definition) {
    definition.schema(names.database()).ifPresent(this::requireSchema);
    prepare(Tokens.of(definition.statement()), link);
    link.execute(
        "use " + Sql.identifier(names.database()) + "." + Sql.identifier(names.defaultSchema()));
    link.execute(definition.statement());
  }

  private void drop(RelationName name) {
    link.execute("drop view if exists " + names.qualified(name));
  }

  private Optional<Relation> find(RelationName name) {
    return names.relations().find(name);
  }

  private Mentions mentions(List<Token> tokens, List<String> searchPath) {
    Set<RelationName> candidates = new HashSet<>(names.candidates(tokens, searchPath));
    // To show another engine's view is to compute it, which a mere namesake must not bring about.
    candidates.removeIf(
        name ->
            find(name).filter(LakeCatalog::isForeign).isPresent()
                && !shown.containsKey(name)
                && !LakeNames.isPlainlyRead(name, tokens));
    candidates.addAll(databases.bridge(tokens, this::requireSchema));
    return new Mentions(candidates, LakeNames.reachesAll(tokens), LakeNames.lists(tokens));
  }
}
