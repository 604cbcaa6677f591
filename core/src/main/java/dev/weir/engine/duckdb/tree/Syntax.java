package dev.weir.engine.duckdb.tree;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.RelationName;
import dev.weir.engine.Column;
import dev.weir.engine.lineage.QueryInputs;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;

/** What the engine knows of the language. */
public interface Syntax {
  /** The tree of a query. It is missing if the text is not one query that has a tree. */
  JsonNode parse(String query);

  /** The text of a query's tree. */
  String print(JsonNode query);

  /** The tables that a query's tree reads and does not itself define. They are parts of it. */
  List<JsonNode> tables(JsonNode query);

  /** The names of the columns of a query that reads no table. */
  List<String> names(String query);

  /** The relations that a table's name may stand for, of which the first that exists is meant. */
  List<RelationName> meanings(List<String> parts, QueryInputs inputs);

  /** Every name that some SQL may mean as a relation, and many that it does not. */
  SortedSet<RelationName> candidates(String query);

  Origin origin(String function);

  /** The fields of a struct type. Other types have none. */
  List<Column> fields(String type);

  /** The type of the elements of a list type. */
  Optional<String> element(String type);

  /** Where a function's result comes from. */
  enum Origin {
    ARGUMENTS,
    /** The clock, chance or the session have a part in it. */
    SURROUNDINGS,
    /** It is the user's macro, or an extension's. */
    UNKNOWN
  }
}
