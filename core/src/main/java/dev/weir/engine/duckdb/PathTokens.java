package dev.weir.engine.duckdb;

import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Finds the strings and quoted names that stand for files in some SQL. */
final class PathTokens {
  private static final Set<String> READERS =
      Set.of(
          "glob",
          "sniff_csv",
          "parquet_scan",
          "parquet_schema",
          "parquet_metadata",
          "parquet_file_metadata",
          "parquet_kv_metadata",
          "read_blob",
          "read_text",
          "read_csv",
          "read_csv_auto",
          "read_parquet",
          "read_json",
          "read_json_auto",
          "read_json_objects",
          "read_json_objects_auto",
          "read_ndjson",
          "read_ndjson_auto",
          "read_ndjson_objects",
          "read_duckdb",
          "read_xlsx",
          "st_read");

  /** Functions that have FROM between their arguments. */
  private static final Set<String> WITH_FROM = Set.of("trim", "substring", "extract", "overlay");

  /** The endings by which DuckDB takes a table's name for a file's. */
  private static final Set<String> ENDINGS =
      Set.of(
          "csv", "tsv", "parquet", "json", "jsonl", "ndjson", "gz", "zst", "xlsx", "duckdb", "db");

  private final List<Token> tokens;
  private final List<Token> paths = new ArrayList<>();

  private PathTokens(List<Token> tokens) {
    this.tokens = tokens;
  }

  static List<Token> in(List<Token> tokens) {
    PathTokens search = new PathTokens(tokens);
    // For each bracket that is open, the word before it.
    Deque<String> calls = new ArrayDeque<>(List.of(""));
    for (int index = 1; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      if (token.is("(")) {
        calls.push(tokens.get(index - 1).folded());
        if (READERS.contains(calls.element())) {
          search.addArgument(index + 1);
        }
      } else if (token.is(")") && calls.size() > 1) {
        calls.pop();
      } else if ((token.kind() == Token.Kind.QUOTED_NAME || token.string().isPresent())
          && !WITH_FROM.contains(calls.element())
          && search.namesFile(index)) {
        search.paths.add(token);
      }
    }
    return search.paths;
  }

  /** A path, the start of one that is put together, or a list of paths. */
  private void addArgument(int first) {
    boolean list = Tokens.is(tokens, first, "[");
    for (int index = list ? first + 1 : first;
        index < tokens.size() && tokens.get(index).string().isPresent();
        index += 2) {
      paths.add(tokens.get(index));
      if (!list || !Tokens.is(tokens, index + 1, ",")) {
        return;
      }
    }
  }

  private boolean namesFile(int index) {
    Token before = tokens.get(index - 1);
    if (Tokens.is(tokens, 0, "attach")) {
      return !tokens.get(index).isName()
          && (index == 1 || before.is("database") || before.is("exists") || before.is("replace"));
    }
    boolean source =
        before.is("join") || (before.is("from") && !Tokens.is(tokens, index - 2, "distinct"));
    if (!source || Tokens.is(tokens, index + 1, ".")) {
      return false;
    }
    String text = tokens.get(index).folded().replace("'", "");
    int dot = text.lastIndexOf('.');
    return (dot >= 0 && ENDINGS.contains(text.substring(dot + 1)))
        || (Tokens.is(tokens, 0, "copy") && !Tokens.is(tokens, 1, "("));
  }
}
