package dev.weir.engine.duckdb;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Scripting;
import dev.weir.engine.TableRules;
import dev.weir.engine.TypedRows;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import dev.weir.lake.Relation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The side of one DuckDB session that users' statements need. */
record DuckDbScripting(Database engine, LakeNames names, LakeCatalog catalog, Link link)
    implements Scripting {
  /** Settings that change how fast a result comes, and not what it is. */
  private static final Set<String> TUNING =
      Set.of(
          "memory_limit",
          "max_memory",
          "threads",
          "worker_threads",
          "temp_directory",
          "max_temp_directory_size",
          "preserve_insertion_order",
          "enable_progress_bar",
          "disable_progress_bar",
          "enable_object_cache",
          "checkpoint_threshold",
          "wal_autocheckpoint");

  @Override
  public String database() {
    return names.database();
  }

  @Override
  public TypedRows run(String statement) {
    List<Token> tokens = Tokens.of(statement);
    catalog.definitions().noteTemporary(tokens);
    catalog.prepare(tokens, link);
    return link.result(statement);
  }

  @Override
  public void define(String statement) {
    Optional<Definition> definition = Definition.of(statement);
    catalog.prepare(Tokens.of(statement), link);
    catalog.change(
        () -> {
          definition
              .flatMap(made -> made.schema(names.database()))
              .filter(schema -> !catalog.databases().isAttached(schema))
              .ifPresent(catalog::requireSchema);
          link.execute(statement);
          // Every new session starts in this schema, even if the statement has dropped it.
          catalog.requireSchema(names.defaultSchema());
          definition.ifPresent(made -> catalog.definitions().add(made, statement));
          catalog.databases().refresh();
        });
  }

  @Override
  public TypedRows configure(String statement) {
    TypedRows result = run(statement);
    if (result.values().isEmpty()
        && Tokens.of(statement).stream()
            .limit(3)
            .noneMatch(word -> TUNING.contains(word.folded()))) {
      catalog.reconfigure();
    }
    return result;
  }

  @Override
  public void repeatInLaterSessions(String statement) {
    engine.addToSetup(statement);
  }

  @Override
  public boolean hasExtension(String name) {
    return exists(
        "duckdb_extensions() where (installed or loaded) and lower(%s) in list_append(aliases, extension_name)"
            .formatted(Sql.literal(name)));
  }

  @Override
  public Optional<Relation> find(List<String> parts) {
    String name = parts.get(parts.size() - 1);
    Optional<Relation> found =
        schemasFor(parts).stream()
            .flatMap(schema -> names.relations().find(new RelationName(schema, name)).stream())
            .findFirst();
    boolean mayBeHidden =
        parts.size() == 1 || (parts.size() == 2 && parts.get(0).equalsIgnoreCase("main"));
    return found.filter(relation -> !mayBeHidden || !isTemporary(name));
  }

  @Override
  public Optional<RelationName> place(List<String> parts) {
    return schemasFor(parts).stream()
        .findFirst()
        .map(schema -> new RelationName(schema, parts.get(parts.size() - 1)));
  }

  @Override
  public Optional<String> namespace(List<String> parts) {
    if (parts.size() > 2) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "The nested schema %s is not supported.",
              String.join(".", parts))
          .withHint("Name a relation by its database, its schema and its own name at most.")
          .toException();
    }
    String database = parts.size() == 2 ? parts.get(0) : current().get(0);
    String schema = parts.get(parts.size() - 1);
    if (catalog.databases().isAttached(database)) {
      return Optional.empty();
    }
    if (database.equalsIgnoreCase(names.database())) {
      return Optional.of(schema);
    }
    catalog.databases().add(database);
    return Optional.of(OtherDatabases.namespace(database, schema));
  }

  @Override
  public TableRules rulesOf(RelationName workTable) {
    String here = " where schema_name = " + Sql.literal(workTable.schema());
    Map<String, String> defaults = new TreeMap<>();
    link.list(
            "select column_name, \"default\" from (describe %s) where \"default\" is not null"
                .formatted(names.qualified(workTable)),
            row -> Map.entry(row.getString(1), row.getString(2)))
        .forEach(entry -> defaults.put(entry.getKey(), entry.getValue()));
    return new TableRules(
        defaults,
        link.list(
            "select constraint_text, constraint_column_names from system.main.duckdb_constraints()"
                + here
                + " order by constraint_index",
            row ->
                new TableRules.Constraint(
                    row.getString(1),
                    Stream.of((Object[]) row.getArray(2).getArray())
                        .map(String::valueOf)
                        .toList())));
  }

  @Override
  public void advanceSequence(String sequence, String highestQuery) {
    DottedName name = DottedName.at(Tokens.of(sequence), 0).orElseThrow();
    String sequences =
        "duckdb_sequences() where lower(sequence_name) = lower(%s)"
            .formatted(Sql.literal(name.last()));
    if (!exists(sequences)) {
      define(
          "create sequence if not exists "
              + name.parts().stream().map(Sql::identifier).collect(Collectors.joining(".")));
    }
    run(
        """
        select setval(%s, highest) from %s as stored(highest) where highest >= (
          select max(coalesce(last_value + 1, start_value)) from %s and increment_by > 0)"""
            .formatted(Sql.literal(sequence), Sql.enclosed(highestQuery), sequences));
  }

  @Override
  public void redirect(Path named, Path actual) {
    engine.dialect().files().redirect(named, actual);
    catalog.forgetViews();
  }

  /** The namespaces in which a relation's name is looked for, in order. */
  private List<String> schemasFor(List<String> parts) {
    Optional<RelationName> inLake =
        parts.size() == 3 ? catalog.databases().inLake(parts) : Optional.empty();
    if (inLake.isPresent()) {
      return List.of(inLake.get().schema());
    }
    List<String> qualifier = parts.subList(0, parts.size() - 1);
    if (qualifier.isEmpty()) {
      List<String> current = current();
      return current.stream()
          .skip(1)
          .flatMap(schema -> namespace(List.of(current.get(0), schema)).stream())
          .toList();
    }
    if (qualifier.size() == 1 && catalog.databases().isAttached(qualifier.get(0))) {
      return List.of();
    }
    if (qualifier.size() == 1 && qualifier.get(0).equalsIgnoreCase(names.database())) {
      return names.searchPath();
    }
    return namespace(qualifier).stream().toList();
  }

  /** The session's database, then the schemas of its search path. */
  private List<String> current() {
    if (!catalog.isReconfigured()) {
      return Stream.concat(Stream.of(names.database()), names.searchPath().stream()).toList();
    }
    return link.list(
        "select unnest([current_database()] || current_schemas(false) || ['main'])",
        row -> row.getString(1));
  }

  private boolean isTemporary(String name) {
    String named = "() where temporary and not internal and lower(%s) = lower(";
    String value = Sql.literal(name) + ")";
    return exists("duckdb_tables" + named.formatted("table_name") + value)
        || exists("duckdb_views" + named.formatted("view_name") + value);
  }

  private boolean exists(String systemRows) {
    return !link.list("select 1 from system.main." + systemRows, row -> true).isEmpty();
  }
}
