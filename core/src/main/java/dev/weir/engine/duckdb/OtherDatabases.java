package dev.weir.engine.duckdb;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;

/**
 * The databases besides the lake's own. A project's other database is a set of namespaces {@code
 * <database>__<schema>}, unless a statement has attached a real one of that name. Either way, its
 * relations are readable by both names. Thread-safe.
 */
final class OtherDatabases {
  private static final String SEPARATOR = "__";

  private final LakeNames names;
  private final Link link;
  private final Set<String> inLake = new ConcurrentSkipListSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> attached = new ConcurrentSkipListSet<>(String.CASE_INSENSITIVE_ORDER);

  /** The empty databases that were attached here, to hold views of the lake. */
  private final Set<String> standIns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  private final Set<RelationName> bridged = new HashSet<>();

  OtherDatabases(LakeNames names, Link link) {
    this.names = names;
    this.link = link;
    attached.addAll(List.of("memory", "system", "temp"));
  }

  static String namespace(String database, String schema) {
    return database + SEPARATOR + schema;
  }

  void add(String database) {
    if (!database.equalsIgnoreCase(names.database())) {
      inLake.add(database);
    }
  }

  /** Whether a name is that of a database outside the lake. */
  boolean isAttached(String database) {
    return attached.contains(database) && !database.equalsIgnoreCase(names.database());
  }

  /** Looks again at what statements have attached. */
  void refresh() {
    synchronized (link) {
      List<String> all =
          link.list(
              "select database_name from system.main.duckdb_databases()", row -> row.getString(1));
      attached.retainAll(all);
      all.stream().filter(name -> !standIns.contains(name)).forEach(attached::add);
    }
  }

  Set<String> standIns() {
    synchronized (link) {
      return new TreeSet<>(standIns);
    }
  }

  /** The database and the schema that a namespace is to dbt. */
  List<String> split(String namespace) {
    return split(namespace, inLake).orElse(List.of(names.database(), namespace));
  }

  /**
   * Makes each relation that some SQL names readable under that name.
   *
   * @return the lake's relations that it names by their other database
   */
  List<RelationName> bridge(List<Token> tokens, Consumer<String> schemaMaker) {
    List<RelationName> reached = new ArrayList<>();
    for (int index = 0; index + 2 < tokens.size(); index++) {
      if (!tokens.get(index + 1).is(".") || !tokens.get(index).isName()) {
        continue;
      }
      String first = tokens.get(index).text();
      String second = tokens.get(index + 2).text();
      if (first.contains(SEPARATOR) && !second.isEmpty()) {
        RelationName name = new RelationName(first, second);
        split(first, attached)
            .filter(real -> names.relations().find(name).isEmpty())
            .ifPresent(real -> showAttached(name, real, schemaMaker));
      }
      if (Tokens.is(tokens, index + 3, ".") && index + 4 < tokens.size() && !isAttached(first)) {
        RelationName name =
            new RelationName(namespace(first, second), tokens.get(index + 4).text());
        if (!first.equalsIgnoreCase(names.database()) && names.relations().find(name).isPresent()) {
          showInStandIn(name, first, second);
          reached.add(name);
        }
      }
    }
    return reached;
  }

  private void showAttached(RelationName name, List<String> real, Consumer<String> schemaMaker) {
    String source =
        Sql.identifier(real.get(0)) + "." + new RelationName(real.get(1), name.name()).sql();
    synchronized (link) {
      schemaMaker.accept(name.schema());
      link.execute(alias(names.qualified(name), source));
    }
  }

  private void showInStandIn(RelationName name, String database, String schema) {
    String place = Sql.identifier(database) + "." + Sql.identifier(schema);
    synchronized (link) {
      if (!bridged.contains(name)) {
        link.execute(
            "attach if not exists ':memory:' as %s; create schema if not exists %s; %s"
                .formatted(
                    Sql.identifier(database),
                    place,
                    alias(place + "." + Sql.identifier(name.name()), names.qualified(name))));
        standIns.add(database);
        add(database);
        bridged.add(name);
      }
    }
  }

  private static String alias(String name, String source) {
    return "create view if not exists %s with (defer_binding) as from %s".formatted(name, source);
  }

  private static Optional<List<String>> split(String namespace, Set<String> databases) {
    for (String database : databases) {
      String prefix = database + SEPARATOR;
      if (namespace.length() > prefix.length()
          && namespace.regionMatches(true, 0, prefix, 0, prefix.length())) {
        return Optional.of(List.of(database, namespace.substring(prefix.length())));
      }
    }
    return Optional.empty();
  }
}
