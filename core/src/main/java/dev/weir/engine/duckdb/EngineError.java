package dev.weir.engine.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.ErrorCode;
import dev.weir.base.Json;
import dev.weir.base.Problem;
import dev.weir.engine.SqlException;
import dev.weir.engine.sql.Token;
import dev.weir.engine.sql.Tokens;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An error as DuckDB reports it, with {@code errors_as_json} on.
 *
 * @param position in chars within the statement; negative if unknown
 */
record EngineError(
    String type, String message, String statement, int position, SQLException cause) {
  /** Begins the message of an error that Weir's own SQL raises for a value that it refuses. */
  static final String BAD_DATA_MARK = "weir:bad-data:";

  private static final Pattern MISSING_TABLE =
      Pattern.compile("Table with name (?:\"(?:[^\"]*\\.)?([^\"]+)\"|(.+?)) does not exist");

  private static final Pattern FULL_DISK =
      Pattern.compile("No space left on device|Dis[ck] quota exceeded");

  static EngineError of(SQLException failure, String statement) {
    String text = String.valueOf(failure.getMessage());
    int start = text.indexOf("{\"exception_type\"");
    if (start < 0) {
      return new EngineError("", text, statement, -1, failure);
    }
    JsonNode report = Json.tree(text.substring(start));
    String type = report.path("exception_type").asText();
    int position = charOffset(statement, report.path("position").asInt(-1));
    if (!type.equals("Parser") && !coversWholeTokens(statement, report)) {
      position = -1;
    }
    return new EngineError(
        type, report.path("exception_message").asText(), statement, position, failure);
  }

  /** The last part of the name of a table that was not found. */
  Optional<String> missingTable() {
    Matcher matcher = MISSING_TABLE.matcher(message);
    return type.equals("Catalog") && matcher.lookingAt()
        ? Optional.of(matcher.group(matcher.group(1) == null ? 2 : 1))
        : Optional.empty();
  }

  Problem problem() {
    if (message.startsWith(BAD_DATA_MARK)) {
      int hintStart = message.lastIndexOf('\n');
      return Problem.of(
              ErrorCode.INVALID_DATA, "%s", message.substring(BAD_DATA_MARK.length(), hintStart))
          .withHint(message.substring(hintStart + 1));
    }
    List<String> lines = message.lines().filter(line -> !line.isBlank()).toList();
    String first = lines.isEmpty() ? type + " error" : lines.get(0);
    if (type.equals("Out of Memory")) {
      return Problem.of(ErrorCode.LIMIT_EXCEEDED, "The query ran out of memory: %s", first)
          .withHint("Use fewer --threads, or raise memory_limit in the profile's settings.");
    }
    if (type.equals("IO") && FULL_DISK.matcher(first).find()) {
      return Problem.of(ErrorCode.STORAGE_ERROR, "The disk is full: %s", first)
          .withHint("Free some space there, and run again.");
    }
    Problem problem = Problem.of(ErrorCode.SQL_ERROR, "%s", first);
    // DuckDB's own suggestion of a table knows only the relations that it has been shown.
    return missingTable().isPresent()
        ? problem
        : problem.withDetails(lines.stream().skip(1).toList());
  }

  SqlException toException(Problem problem) {
    SqlException.Kind kind =
        List.of("Parser", "Binder", "Catalog", "Out of Memory", "IO").contains(type)
            ? SqlException.Kind.STATEMENT
            : SqlException.Kind.VALUES;
    return new SqlException(problem, statement, position, kind, cause);
  }

  /**
   * An error inside a view or a macro has a place in that definition, and the report does not say
   * so. Such a place seldom both begins and ends where tokens of this statement do.
   */
  private static boolean coversWholeTokens(String statement, JsonNode report) {
    JsonNode span = Json.tree(report.path("location").asText("[-1,0]"));
    int start = charOffset(statement, span.path(0).asInt());
    int end = charOffset(statement, span.path(0).asInt() + span.path(1).asInt());
    List<Token> tokens = Tokens.of(statement);
    return tokens.stream().anyMatch(token -> token.start() == start)
        && (end == start || tokens.stream().anyMatch(token -> token.end() == end));
  }

  static int charOffset(String statement, int byteOffset) {
    byte[] bytes = statement.getBytes(StandardCharsets.UTF_8);
    return byteOffset < 0 || byteOffset > bytes.length
        ? -1
        : new String(bytes, 0, byteOffset, StandardCharsets.UTF_8).length();
  }
}
