package dev.weir.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.base.Json;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.project.loads.Rule;
import dev.weir.project.loads.Setting;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lets the settings that are SQL go on calling a renamed column by its old name. */
record FormerNames(Session session, LoadColumns columns) {
  /** Conditions, partitions and sort keys can all stand here. */
  private static final String LEAD = "select 1 order by ";

  private static final Pattern NAME = Pattern.compile("\"(\"\"|[^\"])*\"|[\\w$\\P{ASCII}]+");

  @Nullable Setting inOptional(@Nullable Setting setting) {
    return setting == null ? null : in(setting);
  }

  List<Rule> inRules(List<Rule> rules) {
    return rules.stream()
        .map(rule -> new Rule(rule.name(), in(rule.check()), rule.otherwise()))
        .toList();
  }

  /** The setting with the columns' present names. SQL that does not parse stays as it is. */
  Setting in(Setting setting) {
    if (!columns.hasFormerNames()) {
      return setting;
    }
    String sql = LEAD + setting.text();
    String parse = "select json_serialize_sql(" + Sql.literal(sql) + ")::varchar";
    SortedMap<Integer, String> renamed = new TreeMap<>(Comparator.reverseOrder());
    collect(Json.tree(session.list(parse, row -> row.text(0)).get(0)), renamed);
    byte[] bytes = sql.getBytes(StandardCharsets.UTF_8);
    StringBuilder text = new StringBuilder(sql);
    renamed.forEach(
        (offset, name) -> {
          int start = new String(bytes, 0, offset, StandardCharsets.UTF_8).length();
          Matcher old = NAME.matcher(sql).region(start, sql.length());
          if (old.lookingAt()) {
            text.replace(start, old.end(), Sql.identifier(name));
          }
        });
    return new Setting(setting.key(), text.substring(LEAD.length()), setting.location());
  }

  /** Within a subquery, a name may be another table's. */
  private void collect(JsonNode node, SortedMap<Integer, String> renamed) {
    if (node.path("class").asText().equals("COLUMN_REF")) {
      columns
          .renamed(node.path("column_names").path(0).asText())
          .ifPresent(name -> renamed.put(node.path("query_location").asInt(), name));
    }
    for (JsonNode child : node) {
      if (!child.equals(node.path("subquery"))) {
        collect(child, renamed);
      }
    }
  }
}
