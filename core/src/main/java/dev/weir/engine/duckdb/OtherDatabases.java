package dev.weir.engine.duckdb;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Rewrite;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;

/**
 * The databases besides the lake's own. A project's other database is a set of namespaces {@code
 * <database>__<schema>}, and may be a real one that is attached as well. Both names of a relation
 * mean the lake's if it has one, and otherwise the attached one. Thread-safe.
 */
final class OtherDatabases {
  private static final String SEPARATOR = "__";

  private final LakeNames names;
  private final Link link;
  private final Set<String> inLake = new ConcurrentSkipListSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> attached = new ConcurrentSkipListSet<>(String.CASE_INSENSITIVE_ORDER);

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
      attached.addAll(all);
    }
  }

  /** The database and the schema that a namespace is to dbt. */
  List<String> split(String namespace) {
    return split(namespace, inLake).orElse(List.of(names.database(), namespace));
  }

  /**
   * The lake's relation that a name of three parts, from an index on, means in another database.
   */
  Optional<RelationName> inLakeAt(List<Token> tokens, int index) {
    if (!Tokens.is(tokens, index + 1, ".")
        || !Tokens.is(tokens, index + 3, ".")
        || Tokens.is(tokens, index - 1, ".")) {
      return Optional.empty();
    }
    return DottedName.at(tokens, index)
        .map(DottedName::parts)
        .filter(parts -> parts.size() > 2)
        .flatMap(this::inLake);
  }

  /** The lake's relation that a database, a schema and a name mean, if the database is another. */
  Optional<RelationName> inLake(List<String> parts) {
    RelationName name = new RelationName(namespace(parts.get(0), parts.get(1)), parts.get(2));
    if (parts.get(0).equalsIgnoreCase(names.database()) || names.relations().find(name).isEmpty()) {
      return Optional.empty();
    }
    add(parts.get(0));
    return Optional.of(name);
  }

  /** Puts the lake's name in the place of each name that {@link #inLakeAt} knows. */
  void rename(List<Token> tokens, Rewrite rewrite) {
    for (int index = 0; index < tokens.size(); index++) {
      Optional<RelationName> name = inLakeAt(tokens, index);
      if (name.isPresent()) {
        rewrite.replace(tokens.get(index), tokens.get(index + 4), names.qualified(name.get()));
      }
    }
  }

  /**
   * Makes each attached relation that some SQL names by a namespace readable under that name.
   *
   * @return the lake's relations that it names by their other database
   */
  List<RelationName> bridge(List<Token> tokens, Consumer<String> schemaMaker) {
    List<RelationName> reached = new ArrayList<>();
    for (int index = 0; index + 2 < tokens.size(); index++) {
      inLakeAt(tokens, index).ifPresent(reached::add);
      String namespace = tokens.get(index).text();
      String table = tokens.get(index + 2).text();
      if (tokens.get(index + 1).is(".") && namespace.contains(SEPARATOR) && !table.isEmpty()) {
        RelationName name = new RelationName(namespace, table);
        split(namespace, attached)
            .filter(real -> names.relations().find(name).isEmpty())
            .ifPresent(real -> showAttached(name, real, schemaMaker));
      }
    }
    return reached;
  }

  private void showAttached(RelationName name, List<String> real, Consumer<String> schemaMaker) {
    RelationName source = new RelationName(real.get(1), name.name());
    synchronized (link) {
      schemaMaker.accept(name.schema());
      link.execute(
          "create view if not exists %s with (defer_binding) as from %s.%s"
              .formatted(names.qualified(name), Sql.identifier(real.get(0)), source.sql()));
    }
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
