package dev.weir.project.parse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.jinja.value.Values;
import dev.weir.project.manifest.Address;
import dev.weir.project.manifest.Definition;
import dev.weir.project.yaml.Yaml;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills the names into a source's {@code external_location}, as dbt-duckdb does. */
final class ExternalLocations {
  /** Python's three ways to name a value in a text. The first group to match is the name. */
  private enum Formatter {
    NEWSTYLE("\\{\\{|\\}\\}|\\{([^{}]*)\\}"),
    OLDSTYLE("%%|%\\((\\w+)\\)[sd]"),
    TEMPLATE("\\$\\$|\\$\\{(\\w+)\\}|\\$(\\w+)");

    private final String placeholder;

    Formatter(String placeholder) {
      this.placeholder = placeholder;
    }
  }

  private ExternalLocations() {}

  static Optional<String> of(Definition table) {
    return table.config().findOrMeta("external_location").map(written -> fill(written, table));
  }

  private static String fill(Yaml written, Definition table) {
    Formatter formatter =
        table
            .config()
            .findOrMeta("formatter")
            .map(word -> word.choice(Formatter.class))
            .orElse(Formatter.NEWSTYLE);
    String filled =
        Pattern.compile(formatter.placeholder)
            .matcher(written.text())
            .replaceAll(
                match -> {
                  String name =
                      match.group(1) != null ? match.group(1) : match.group(match.groupCount());
                  return Matcher.quoteReplacement(
                      name == null ? match.group().substring(1) : value(name, table, written));
                });
    return filled.contains("(") || filled.startsWith("'") ? filled : Sql.literal(filled);
  }

  private static String value(String name, Definition table, Yaml written) {
    Address address = table.address();
    Map<String, String> own =
        Map.of(
            "name",
            table.name(),
            "identifier",
            address.relation().name(),
            "schema",
            address.schema(),
            "database",
            address.database());
    return table
        .config()
        .findOrMeta(name)
        .map(value -> value.isText() ? value.text() : Values.str(Values.from(value.plain())))
        .or(() -> Optional.ofNullable(own.get(name)))
        .orElseThrow(
            () ->
                Problem.of(
                        ErrorCode.INVALID_CONFIG,
                        "The external location names '%s', which the source does not set.",
                        name)
                    .at(written.location())
                    .withHint(
                        "Set it under 'meta'. If the braces are SQL's own, set 'formatter: oldstyle'.")
                    .toException());
  }
}
