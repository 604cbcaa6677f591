package dev.weir.project.contracts;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.base.Sql;
import dev.weir.project.yaml.Yaml;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills in the query of an ODCS rule: the standard's placeholders, and those of datacontract-cli.
 *
 * @param column empty for a rule of the whole object
 */
record Placeholders(Yaml query, RelationName relation, List<String> column) {
  private static final Pattern KNOWN =
      Pattern.compile("(\\.)?(\"?)\\$?\\{(object|table|model|property|column|field|schema)}\\2");

  /** Braces around a bare word are never SQL, except in a text, a quoted name or a comment. */
  private static final Pattern UNKNOWN =
      Pattern.compile(
          "(?s)'[^']*'|\"[^\"]*\"|--[^\\n]*|/\\*.*?\\*/|(\\$\\w*\\$).*?\\1|(\\{[A-Za-z_]\\w*})");

  String filled() {
    String sql =
        KNOWN
            .matcher(query.text().strip().replaceFirst(";$", ""))
            .replaceAll(found -> Matcher.quoteReplacement(replacement(found)));
    Matcher rest = UNKNOWN.matcher(sql);
    while (rest.find()) {
      if (rest.group(2) != null) {
        throw Problem.of(ErrorCode.INVALID_CONFIG, "There is no placeholder %s.", rest.group(2))
            .at(query.location())
            .withHint("Use {object}, {property} or {schema}, or write the name itself.")
            .toException();
      }
    }
    return sql;
  }

  private String replacement(MatchResult found) {
    String dot = found.group(1) == null ? "" : ".";
    return dot
        + switch (found.group(3)) {
          case "schema" -> Sql.identifier(relation.schema());
          case "object", "table", "model" ->
              dot.isEmpty() ? relation.sql() : Sql.identifier(relation.name());
          default -> {
            if (column.isEmpty()) {
              throw OdcsQuality.needsProperty("{" + found.group(3) + "}", query).toException();
            }
            yield Sql.identifiers(column);
          }
        };
  }
}
