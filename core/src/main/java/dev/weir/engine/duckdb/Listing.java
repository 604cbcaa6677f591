package dev.weir.engine.duckdb;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.Column;
import dev.weir.engine.Scripting;
import dev.weir.engine.TableRules;
import dev.weir.engine.sql.Tokens;
import dev.weir.engine.types.TypeMapping;
import dev.weir.lake.LakeView;
import dev.weir.lake.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Makes DuckDB's listings of its catalog show the lake. To DuckDB a lake table is a view, and only
 * once a statement has named it. So a hidden database holds an empty twin of each relation, made
 * from its metadata alone, and temporary macros put those in the place of the views in {@code
 * duckdb_tables()} and its kin, on which {@code information_schema} and SHOW stand. Thread-safe.
 */
final class Listing {
  private static final String TWINS = Scripting.WORK_PREFIX + "listing";
  private static final String NOTES = TWINS + "." + Scripting.WORK_PREFIX + "notes";
  private static final String COMMENT = "comment";

  private final LakeNames names;
  private final OtherDatabases databases;
  private final Link link;
  private final Map<RelationName, Relation> listed = new HashMap<>();
  private String places = "";

  Listing(LakeNames names, OtherDatabases databases, Link link) {
    this.names = names;
    this.databases = databases;
    this.link = link;
  }

  /** Brings the twins up to date, and has a connection list them. */
  void showTo(Link reader) {
    synchronized (link) {
      link.executeOnce(
          """
          attach ':memory:' as %s; create schema %s;
          create table %2$s.places (namespace text, shown_database text, shown_schema text);
          create table %2$s.queries (namespace text, name text, query text)"""
              .formatted(TWINS, NOTES));
      update();
    }
    reader.executeOnce(macros());
  }

  private void update() {
    List<String> changes = new ArrayList<>();
    Map<RelationName, Relation> now = new LinkedHashMap<>();
    Set<String> namespaces = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (RelationName name : names.relations().names()) {
      names.relations().find(name).ifPresent(relation -> now.put(name, relation));
      namespaces.add(name.schema());
    }
    listed.values().stream().filter(old -> !isIn(now, old)).forEach(old -> drop(old, changes));
    String wanted = places(namespaces);
    if (!wanted.equals(places)) {
      changes.add(wanted);
    }
    now.values().stream().filter(next -> !isIn(listed, next)).forEach(next -> add(next, changes));
    if (changes.isEmpty()) {
      return;
    }
    // In one transaction, so that no reader misses a relation that is being replaced.
    link.executeTogether(changes);
    places = wanted;
    listed.clear();
    listed.putAll(now);
  }

  private static boolean isIn(Map<RelationName, Relation> relations, Relation relation) {
    Relation other = relations.get(relation.name());
    return other != null && other.token().equals(relation.token());
  }

  /** The statements that say where each namespace is shown. */
  private String places(Set<String> namespaces) {
    StringBuilder sql = new StringBuilder("delete from %s.places;".formatted(NOTES));
    for (String namespace : namespaces) {
      List<String> shown = databases.split(namespace);
      sql.append("create schema if not exists %s.%s;".formatted(TWINS, Sql.identifier(namespace)));
      sql.append(insert("places", namespace, shown.get(0), shown.get(1)));
    }
    return sql.toString();
  }

  private static void drop(Relation relation, List<String> changes) {
    RelationName name = relation.name();
    changes.add("drop %s if exists %s.%s".formatted(kind(relation), TWINS, name.sql()));
    if (relation instanceof LakeView) {
      changes.add(
          "delete from %s.queries where lower(namespace) = lower(%s) and name = %s"
              .formatted(NOTES, Sql.literal(name.schema()), Sql.literal(name.name())));
    }
  }

  private void add(Relation relation, List<String> changes) {
    String twin = TWINS + "." + relation.name().sql();
    List<NestedField> fields = relation.schema().columns();
    List<Column> columns = fields.stream().map(field -> column(field, relation)).toList();
    if (relation instanceof LakeView view) {
      changes.add("create view " + twin + " as " + new DuckDbDialect().withoutRows(columns));
      changes.add(insert("queries", view.name().schema(), view.name().name(), definition(view)));
    } else {
      changes.add("create table " + twin + listedRules(relation).definition(columns));
    }
    String comment = relation.properties().get(COMMENT);
    if (comment != null && !comment.isEmpty()) {
      changes.add("comment on %s %s is %s".formatted(kind(relation), twin, Sql.literal(comment)));
    }
    for (NestedField field : fields) {
      if (field.doc() != null) {
        changes.add(
            "comment on column %s.%s is %s"
                .formatted(twin, Sql.identifier(field.name()), Sql.literal(field.doc())));
      }
    }
  }

  /**
   * A default or a check may call a macro or a sequence that this engine lacks, or cannot reach.
   */
  private static TableRules listedRules(Relation table) {
    TableRules rules = TableRules.of(table);
    Map<String, String> constants = new TreeMap<>(rules.defaults());
    constants
        .values()
        .removeIf(value -> Tokens.of(value).stream().anyMatch(token -> token.is("(")));
    return new TableRules(
        constants,
        rules.constraints().stream().filter(rule -> !rule.sql().startsWith("CHECK")).toList());
  }

  /** One relation that Weir cannot read must not keep the others from being listed. */
  private static Column column(NestedField field, Relation relation) {
    try {
      return new Column(field.name(), TypeMapping.declared(field, relation.properties()).sql())
          .settled();
    } catch (WeirException unreadable) {
      return new Column(field.name(), "VARIANT");
    }
  }

  private String definition(LakeView view) {
    try {
      return "CREATE VIEW %s AS %s;".formatted(view.name().sql(), names.sql(view).strip());
    } catch (WeirException otherDialect) {
      return "";
    }
  }

  private String macros() {
    String lake = Sql.literal(names.database());
    String ownSql = ", replace(sql, '%s.', '') as sql".formatted(TWINS);
    String viewSql =
        """
        , coalesce((select query from %s.queries where database_name = '%s'
          and lower(queries.namespace) = lower(schema_name) and name = view_name), sql) as sql"""
            .formatted(NOTES, TWINS);
    String internal =
        "(database_name = '%s' or (database_name = 'memory' and %s <> 'memory'))"
            .formatted(TWINS, lake);
    return relationMacro("duckdb_tables", "table_name", ownSql)
        + relationMacro("duckdb_views", "view_name", viewSql)
        + relationMacro("duckdb_columns", "table_name", "")
        + relationMacro("duckdb_constraints", "table_name", "")
        + """
        create or replace temp macro duckdb_databases() as table
        from system.main.duckdb_databases() where not %1$s;
        create or replace temp macro duckdb_schemas() as table
        select listed.* replace (
          coalesce(shown_database, database_name) as database_name,
          coalesce(shown_schema, schema_name) as schema_name)
        from system.main.duckdb_schemas() as listed
        left join %2$s.places on database_name = %3$s and lower(schema_name) = lower(namespace)
        where not %1$s and not starts_with(schema_name, '%4$s')"""
            .formatted(internal, NOTES, lake, Scripting.WORK_PREFIX);
  }

  private String relationMacro(String function, String nameColumn, String replacements) {
    return """
        create or replace temp macro %1$s() as table
        select listed.* replace (
          coalesce(shown_database, database_name) as database_name,
          coalesce(shown_schema, schema_name) as schema_name %2$s)
        from system.main.%1$s() as listed
        left join %3$s.places on database_name = '%4$s' and lower(schema_name) = lower(namespace)
        where namespace is not null or (database_name not in ('%4$s', %5$s)
          and not starts_with(%6$s, '%7$s'));
        """
        .formatted(
            function,
            replacements,
            NOTES,
            TWINS,
            Sql.literal(names.database()),
            nameColumn,
            Scripting.WORK_PREFIX);
  }

  private static String insert(String table, String... values) {
    String row = Stream.of(values).map(Sql::literal).collect(Collectors.joining(", "));
    return "insert into %s.%s values (%s);".formatted(NOTES, table, row);
  }

  private static String kind(Relation relation) {
    return relation instanceof LakeView ? "view" : "table";
  }
}
