package dev.weir.engine.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.base.Json;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.duckdb.tree.OpenPivots;
import dev.weir.engine.duckdb.tree.Syntax;
import dev.weir.engine.lineage.QueryInputs;
import dev.weir.engine.sql.Tokens;
import dev.weir.engine.types.DuckType;
import dev.weir.lake.Relations;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Asks one connection about the language. */
final class DuckDbSyntax implements Syntax {
  private final Link link;
  private final LakeNames names;
  private @Nullable Set<String> builtIn;

  DuckDbSyntax(Link link, LakeNames names) {
    this.link = link;
    this.names = names;
  }

  @Override
  public JsonNode parse(String query) {
    QueryTree tree = QueryTree.parse(link, query);
    if (tree.root().isMissingNode()) {
      tree = QueryTree.parse(link, OpenPivots.closed(query));
    }
    return tree.serialized().path("statements").size() == 1
        ? tree.root()
        : MissingNode.getInstance();
  }

  @Override
  public String print(JsonNode query) {
    String statements = serialized(query).toString();
    String call = "select json_deserialize_sql(%s)".formatted(Sql.literal(statements));
    return link.list(call, row -> row.getString(1)).get(0);
  }

  @Override
  public List<JsonNode> tables(JsonNode query) {
    return References.in(serialized(query)).tables().stream().map(References.Table::node).toList();
  }

  private static JsonNode serialized(JsonNode query) {
    ObjectNode serialized = Json.MAPPER.createObjectNode().put("error", false);
    serialized.putArray("statements").addObject().set("node", query);
    return serialized;
  }

  @Override
  public List<String> names(String query) {
    return link.list("describe " + query, row -> row.getString(1));
  }

  @Override
  public List<RelationName> meanings(List<String> parts, QueryInputs inputs) {
    List<String> searchPath = new ArrayList<>(names.searchPath());
    if (inputs.schema() != null) {
      searchPath.add(0, inputs.schema());
    }
    String database = Objects.requireNonNullElse(inputs.database(), names.database());
    return new LakeNames(Relations.NONE, database, names.defaultSchema())
        .meanings(parts, searchPath);
  }

  @Override
  public SortedSet<RelationName> candidates(String query) {
    return names.candidates(Tokens.of(query), names.searchPath());
  }

  @Override
  public Origin origin(String function) {
    if (RepeatableFunctions.has(function)) {
      return Origin.ARGUMENTS;
    }
    // Listing the functions takes a while, so the commonest that vary are known without.
    if (function.equals("now") || function.equals("current_timestamp")) {
      return Origin.SURROUNDINGS;
    }
    if (builtIn == null) {
      String listing = "select distinct function_name from duckdb_functions() where internal";
      builtIn = Set.copyOf(link.list(listing, row -> row.getString(1)));
    }
    return builtIn.contains(function) ? Origin.SURROUNDINGS : Origin.UNKNOWN;
  }

  @Override
  public List<Column> fields(String type) {
    return type.startsWith("STRUCT(") && DuckType.parse(type) instanceof DuckType.StructOf struct
        ? struct.fields().stream()
            .map(field -> new Column(field.name(), field.type().sql()))
            .toList()
        : List.of();
  }

  @Override
  public Optional<String> element(String type) {
    return type.endsWith("]") && DuckType.parse(type) instanceof DuckType.ListOf list
        ? Optional.of(list.element().sql())
        : Optional.empty();
  }
}
