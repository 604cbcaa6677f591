package dev.weir.engine.duckdb;

import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Names;
import dev.weir.engine.duckdb.remote.RemoteScans;
import dev.weir.engine.sql.DottedName;
import dev.weir.engine.sql.Rewrite;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import dev.weir.lake.LakeView;
import dev.weir.lake.Lenders;
import dev.weir.lake.Relation;
import dev.weir.lake.Relations;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** What the names in SQL mean in the lake. */
record LakeNames(Relations relations, String database, String defaultSchema) {
  /** Words with which a statement lists the catalog. */
  private static final Set<String> LISTING_WORDS =
      Set.of(
          "information_schema",
          "duckdb_tables",
          "duckdb_views",
          "duckdb_columns",
          "duckdb_constraints",
          "duckdb_schemas",
          "duckdb_databases",
          "sqlite_master",
          "sqlite_schema",
          "pg_catalog",
          "pg_class",
          "pg_tables",
          "pg_views",
          "pg_attribute",
          "pg_namespace",
          "show_tables",
          "show_tables_expanded",
          "show_databases",
          "database_list");

  /** Words with which a statement reaches relations that it does not name. */
  private static final Set<String> REACHING_WORDS =
      Set.of(
          "pragma_show",
          "pragma_table_info",
          "query_table",
          "json_execute_serialized_sql",
          "search_path");

  private static final Set<String> BEFORE_TABLE =
      Set.of("from", "join", "table", "describe", "summarize", "pivot", "unpivot");

  String qualified(RelationName name) {
    return Sql.identifier(database) + "." + name.sql();
  }

  /** Where a name without a schema is looked for in a statement, in DuckDB's order. */
  List<String> searchPath() {
    return List.of(defaultSchema, "main");
  }

  /** Where a name without a schema is looked for in a view. */
  List<String> searchPath(LakeView view) {
    return List.of(view.name().schema(), defaultSchema, "main");
  }

  /** The relation that a table's name of one, two or three parts stands for. */
  Optional<Relation> resolve(List<String> parts, List<String> searchPath) {
    return meanings(parts, searchPath).stream()
        .flatMap(name -> relations.find(name).stream())
        .findFirst();
  }

  /** The relations that a table's name may stand for, of which the first that exists is meant. */
  List<RelationName> meanings(List<String> parts, List<String> searchPath) {
    String name = parts.get(parts.size() - 1);
    boolean inDatabase = parts.get(0).equalsIgnoreCase(database);
    List<String> schemas = new ArrayList<>();
    if (parts.size() == 2 || (parts.size() == 3 && inDatabase)) {
      schemas.add(parts.get(parts.size() - 2));
    }
    if (parts.size() == 3 && !inDatabase) {
      schemas.add(OtherDatabases.namespace(parts.get(0), parts.get(1)));
    }
    if (parts.size() == 1 || (parts.size() == 2 && inDatabase)) {
      schemas.addAll(searchPath);
    }
    return schemas.stream().map(schema -> new RelationName(schema, name)).toList();
  }

  /** Every name that some SQL may mean as a relation, and many that it does not. */
  SortedSet<RelationName> candidates(List<Token> tokens, List<String> searchPath) {
    SortedSet<RelationName> candidates = new TreeSet<>();
    Set<String> bare = new HashSet<>();
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      // DuckDB takes a string after FROM for a table's name before it takes it for a file's.
      String name = token.isName() ? token.text() : stringAsName(tokens, index);
      if (name.isEmpty()) {
        continue;
      }
      String qualifier =
          index > 1 && Tokens.is(tokens, index - 1, ".") ? tokens.get(index - 2).text() : "";
      if (!qualifier.isEmpty()) {
        candidates.add(new RelationName(qualifier, name));
      }
      if ((qualifier.isEmpty() || qualifier.equalsIgnoreCase(database)) && bare.add(name)) {
        searchPath.forEach(schema -> candidates.add(new RelationName(schema, name)));
      }
    }
    return candidates;
  }

  /** Whether SQL names a relation with its schema, or after FROM where no WITH has that name. */
  static boolean isPlainlyRead(RelationName name, List<Token> tokens) {
    boolean afterFrom = false;
    boolean defined = false;
    for (int index = 1; index < tokens.size(); index++) {
      if (tokens.get(index).isName() && tokens.get(index).text().equalsIgnoreCase(name.name())) {
        if (index > 1
            && Tokens.is(tokens, index - 1, ".")
            && tokens.get(index - 2).text().equalsIgnoreCase(name.schema())) {
          return true;
        }
        afterFrom |= BEFORE_TABLE.contains(tokens.get(index - 1).folded());
        defined |= Tokens.is(tokens, index + 1, "as") && Tokens.is(tokens, index + 2, "(");
      }
    }
    return afterFrom && !defined;
  }

  private static String stringAsName(List<Token> tokens, int index) {
    String text = tokens.get(index).text();
    return text.length() > 2
            && text.startsWith("'")
            && (Tokens.is(tokens, index - 1, "from") || Tokens.is(tokens, index - 1, "join"))
        ? text.substring(1, text.length() - 1)
        : "";
  }

  /** Whether some SQL may reach relations by names that it computes. */
  static boolean reachesAll(List<Token> tokens) {
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      boolean pragma = Tokens.is(tokens, index - 1, "pragma");
      if ((token.isName() && REACHING_WORDS.contains(token.folded()))
          || (token.is("use") && begins(tokens, index))
          || (pragma && (token.is("table_info") || token.is("show")))
          || (token.is("query")
              && Tokens.is(tokens, index + 1, "(")
              && !Tokens.is(tokens, index + 2, RemoteScans.FUNCTION))) {
        return true;
      }
    }
    return false;
  }

  /** Whether some SQL may list the catalog. */
  static boolean lists(List<Token> tokens) {
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      boolean ends = index == tokens.size() - 1 || Tokens.is(tokens, index + 1, ")");
      boolean describesAll =
          token.is("describe") && (ends || Tokens.is(tokens, index + 1, "tables"));
      if ((token.isName() && LISTING_WORDS.contains(token.folded()))
          || ((token.is("show") || describesAll) && begins(tokens, index))) {
        return true;
      }
    }
    return false;
  }

  /** Words that are also likely names of columns count only where a statement begins. */
  private static boolean begins(List<Token> tokens, int index) {
    return index == 0 || Tokens.is(tokens, index - 1, "(") || Tokens.is(tokens, index - 1, ";");
  }

  /** A view's query, with the lake called by the name that it has in this run. */
  String sql(LakeView view) {
    String sql = view.sql();
    String formerName = view.properties().getOrDefault(Names.DATABASE_PROPERTY, database);
    Optional<String> lender = Lenders.lenderOf(view.name(), relations);
    if (lender.isPresent()) {
      return inLender(sql, formerName, lender.get());
    }
    if (formerName.equalsIgnoreCase(database)) {
      return sql;
    }
    List<Token> tokens = Tokens.of(sql);
    StringBuilder renamed = new StringBuilder();
    int copied = 0;
    for (int index = 0; index + 4 < tokens.size(); index++) {
      Token token = tokens.get(index);
      if (token.isName()
          && token.text().equalsIgnoreCase(formerName)
          && !Tokens.is(tokens, index - 1, ".")
          && Tokens.is(tokens, index + 1, ".")
          && Tokens.is(tokens, index + 3, ".")
          && relations
              .find(new RelationName(tokens.get(index + 2).text(), tokens.get(index + 4).text()))
              .isPresent()) {
        renamed.append(sql, copied, token.start()).append(Sql.identifier(database));
        copied = token.end();
      }
    }
    return renamed.append(sql, copied, sql.length()).toString();
  }

  /** The query of another target's view, which reads that target's relations. */
  private String inLender(String sql, String itsDatabase, String target) {
    LakeNames there = new LakeNames(relations, itsDatabase, defaultSchema);
    List<Token> tokens = Tokens.of(sql);
    Rewrite rewrite = new Rewrite(sql, 0, sql.length());
    for (int index = 0; index < tokens.size(); index++) {
      List<String> parts = DottedName.at(tokens, index).map(DottedName::parts).orElse(List.of());
      int length = Tokens.is(tokens, index - 1, ".") ? 0 : Math.min(parts.size(), 3);
      for (; length > 1; length--) {
        Optional<RelationName> lent =
            there.meanings(parts.subList(0, length), searchPath()).stream()
                .map(name -> Lenders.lent(name, target))
                .filter(name -> relations.find(name).isPresent())
                .findFirst();
        if (lent.isPresent()) {
          rewrite.replace(
              tokens.get(index), tokens.get(index + 2 * length - 2), qualified(lent.get()));
          break;
        }
      }
    }
    return rewrite.text();
  }
}
