package dev.weir.engine.duckdb;

import static dev.weir.engine.duckdb.References.folded;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.engine.TimeColumns;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Follows a column of time along a path of rows. A column <em>carries</em> the time if its value
 * lies in the same span. A select that gives such a column cannot group rows of two spans, since
 * the engine demands that it group by that column or by what it is computed from.
 */
record TimeFlow(TimeColumns times) {
  /** Cutting these down does not depend on the session's time zone. */
  private static final Set<String> WITHOUT_ZONE = Set.of("DATE", "TIMESTAMP");

  private static final List<String> UNITS = List.of("hours", "days", "months", "years");

  boolean runsAlong(RowPath path) {
    Set<String> carriers = Set.of(times.input().name().toLowerCase(Locale.ROOT));
    for (RowPath.Stage stage : path.stages()) {
      carriers = through(stage, carriers);
    }
    return carriers.contains(times.output().toLowerCase(Locale.ROOT));
  }

  /** Of two columns of one name the first keeps it, and a star may hold any name. */
  private Set<String> through(RowPath.Stage stage, Set<String> incoming) {
    Set<String> carriers = new HashSet<>();
    Set<String> taken = new HashSet<>();
    for (JsonNode item : stage.select().path("select_list")) {
      if (item.findValuesAsText("class").contains("STAR")) {
        if (isPlainStar(item, stage)) {
          item.path("exclude_list").forEach(name -> taken.add(folded(name)));
          incoming.stream().filter(name -> !taken.contains(name)).forEach(carriers::add);
        }
        break;
      }
      JsonNode parts = item.path("column_names");
      String name = folded(item.has("alias") ? item.path("alias") : parts.path(parts.size() - 1));
      if (taken.add(name) && carries(item, stage, incoming)) {
        carriers.add(name);
      }
    }
    return carriers;
  }

  private static boolean isPlainStar(JsonNode item, RowPath.Stage stage) {
    return item.path("class").asText().equals("STAR")
        && !item.path("columns").asBoolean()
        && !item.has("replace_list")
        && !item.has("rename_list")
        && !item.has("qualified_exclude_list")
        && (item.has("relation_name")
            ? folded(item.path("relation_name")).equals(stage.source())
            : stage.first());
  }

  private boolean carries(JsonNode value, RowPath.Stage stage, Set<String> incoming) {
    return switch (value.path("class").asText()) {
      case "COLUMN_REF" -> {
        JsonNode parts = value.path("column_names");
        // Of a column that a join names in USING, the bare name means the left side's.
        boolean ofSource =
            parts.size() == 1
                ? stage.first()
                : parts.size() == 2 && folded(parts.path(0)).equals(stage.source());
        yield ofSource && incoming.contains(folded(parts.path(parts.size() - 1)));
      }
      case "CAST" ->
          folded(value.at("/type_expr/type_name")).equals("date")
              && fitsInSpan("day")
              && carries(value.path("child"), stage, incoming);
      case "FUNCTION" ->
          folded(value.path("function_name")).equals("date_trunc")
              && fitsInSpan(folded(value.at("/arguments/0/expression/literal/text")))
              && carries(value.at("/arguments/1/expression"), stage, incoming);
      default -> false;
    };
  }

  private boolean fitsInSpan(String unit) {
    return WITHOUT_ZONE.contains(times.input().type())
        && UNITS.contains(unit + "s")
        && ChronoUnit.valueOf((unit + "s").toUpperCase(Locale.ROOT)).compareTo(times.span()) <= 0;
  }
}
