package dev.weir.engine.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.PiiKey;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.base.WeirException;
import dev.weir.engine.duckdb.tree.OpenPivots;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a query in a {@link Sandbox} may name. Both tables and functions are allowed by list, so
 * that whatever a later DuckDB adds is refused.
 */
record SandboxRules(Link link, LakeNames names) {
  /** Those that vary, and yet tell nothing but the time or a random number. */
  private static final Set<String> HARMLESS =
      Set.of(
          "ago",
          "current_date",
          "current_localtime",
          "current_localtimestamp",
          "current_timestamp",
          "error",
          "gen_random_uuid",
          "get_current_time",
          "get_current_timestamp",
          "now",
          "random",
          "today",
          "transaction_timestamp",
          "uuid",
          "uuidv4",
          "uuidv7");

  private static final Pattern LISTING = Pattern.compile("show (all )?tables");
  private static final String ONLY_TABLES =
      "A query here reads the lake's tables and views, and nothing else.";

  /** A statement as a query, if it is one that only reads. */
  String query(String text) {
    ReadingStatement statement = ReadingStatement.of(text);
    if (statement.explains()) {
      throw refusal("EXPLAIN is refused, because a plan shows files and their statistics.");
    }
    String words =
        Tokens.of(statement.sql()).stream().map(Token::folded).collect(Collectors.joining(" "));
    return LISTING.matcher(words).matches() ? listing() : statement.sql();
  }

  private String listing() {
    return names.relations().names().stream()
        .map(name -> Sql.literal(name.toString()))
        .collect(Collectors.joining(", ", "select unnest([", "]::varchar[]) as name"));
  }

  /**
   * @param database the only one that the query may name
   */
  void check(String query, String database) {
    QueryTree tree = QueryTree.parse(link, query);
    if (tree.root().isMissingNode()) {
      tree = QueryTree.parse(link, OpenPivots.closed(query));
    }
    if (tree.serialized().path("statements").size() != 1) {
      String cause =
          tree.serialized().path("error_message").asText("The query is nested too deeply.");
      throw Problem.of(ErrorCode.SQL_ERROR, "%s", cause).toException();
    }
    checkForms(tree.root());
    References references = tree.references();
    references.tables().forEach(table -> checkTable(table.parts(), database));
    for (String function : new TreeSet<>(references.functions())) {
      checkFunction(function);
    }
  }

  private void checkForms(JsonNode node) {
    String type = node.path("type").asText();
    String function = References.folded(node.at("/function/function_name"));
    if (type.equals("TABLE_FUNCTION") && !RepeatableFunctions.hasTableFunction(function)) {
      throw refusal("The table function " + function + " is refused.");
    }
    if (type.equals("SHOW_REF") && !node.has("query")) {
      throw refusal("Only SHOW TABLES, DESCRIBE and SUMMARIZE are allowed.");
    }
    if (type.endsWith("_QUERY_NODE")) {
      throw refusal("A change is refused.");
    }
    node.forEach(this::checkForms);
  }

  private void checkTable(List<String> parts, String database) {
    String written = String.join(".", parts);
    boolean isShown = !database.equals(names.database());
    if (isShown && parts.size() > 1 && parts.get(0).equalsIgnoreCase(names.database())) {
      throw missing(written);
    }
    List<String> inLake = new ArrayList<>(parts);
    if (parts.size() == 3 && parts.get(0).equalsIgnoreCase(database)) {
      inLake.set(0, names.database());
    } else if (parts.size() == 3 && isShown) {
      throw missing(written);
    }
    if (parts.isEmpty() || names.resolve(inLake, names.searchPath()).isEmpty()) {
      throw missing(written);
    }
  }

  private WeirException missing(String written) {
    List<String> all = names.relations().names().stream().map(RelationName::toString).toList();
    return Problem.of(ErrorCode.SQL_ERROR, "The lake has no table or view %s.", written)
        .withHint(ONLY_TABLES + " SHOW TABLES lists them.")
        .suggesting(written.contains(".") ? written : names.defaultSchema() + "." + written, all)
        .toException();
  }

  private static void checkFunction(String name) {
    if (name.equals(PiiKey.TOKEN_FUNCTION)
        || !(RepeatableFunctions.has(name) || HARMLESS.contains(name))) {
      throw Problem.of(ErrorCode.NOT_SUPPORTED, "There is no function %s here.", name)
          .withHint(ONLY_TABLES)
          .suggesting(name, RepeatableFunctions.NAMES)
          .toException();
    }
  }

  private static WeirException refusal(String message) {
    return Problem.of(ErrorCode.NOT_SUPPORTED, "%s", message).withHint(ONLY_TABLES).toException();
  }
}
