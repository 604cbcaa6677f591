package dev.weir.load.records;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.load.rows.ColumnNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Queries that add to some JSON texts a column of JSON text for each of their keys.
 *
 * @param keys the spellings of each column's key, by its folded name, in the columns' order
 */
record JsonCells(String source, String text, Map<String, List<String>> keys) {
  /** The column of {@link #judged} with a text's keys. */
  static final String NAMES = "json_names";

  private static final int MOST_COLUMNS = 5000;

  static String cell(int index) {
    return "json_cell" + index;
  }

  /** The keys of some texts, in the order in which they first come. */
  static Map<String, List<String>> keys(Session session, String source, String text, String order) {
    String query =
        """
        select name from (
          select unnest(json_names) as name, first, generate_subscripts(json_names, 1) as place
          from (
            select json_names, min(json_order) as first
            from (select json_names, %s as json_order from (%s)) group by 1))
        group by name order by min((first, place)) limit %d"""
            .formatted(order, named(source, text), MOST_COLUMNS + 1);
    List<String> names = session.list(query, row -> row.text(0));
    if (names.size() > MOST_COLUMNS) {
      throw Problem.of(
              ErrorCode.LIMIT_EXCEEDED, "The JSON has more than %,d top-level keys.", MOST_COLUMNS)
          .withHint("Each of them becomes a column. Put keys that are data into a nested object.")
          .toException();
    }
    return names.stream()
        .collect(Collectors.groupingBy(ColumnNames::fold, LinkedHashMap::new, Collectors.toList()));
  }

  private static String named(String source, String text) {
    return "select *, case when json_valid(%1$s) then json_keys(%1$s) end as json_names from (%2$s)"
        .formatted(text, source);
  }

  /** The cells, and the reason of each text that is no row. A key that is not known gives one. */
  String judged(LongNumbers numbers) {
    String reason =
        """
        case when %1$s is null then null
          when json_names is null then 'it is not valid JSON'
          when len(json_names) = 0 and json_type(%1$s) <> 'OBJECT' then 'it is not a JSON object'
          when len(json_names) > list_count(json_cells) or %2$s then 'it has a key twice' end"""
            .formatted(
                text,
                keys.values().stream().allMatch(spellings -> spellings.size() == 1)
                    ? "false"
                    : "len(json_names) > list_unique([lower(trim(name)) for name in json_names])");
    return query(named(source, text), "len(json_names) > 0", reason, numbers);
  }

  /** As {@link #judged} with one parse in place of three, where no text has a reason. */
  String ofSoundTexts(LongNumbers numbers) {
    return query(source, "true", "null::varchar", numbers);
  }

  private String query(String rows, String parses, String reason, LongNumbers numbers) {
    List<String> pointers = new ArrayList<>();
    List<String> cells = new ArrayList<>();
    for (List<String> spellings : keys.values()) {
      StringJoiner value = new StringJoiner(", ", "coalesce(", ")::varchar");
      for (String key : spellings) {
        pointers.add(Sql.literal("/" + key.replace("~", "~0").replace("/", "~1")));
        value.add("json_cells[" + pointers.size() + "]");
      }
      cells.add(", " + numbers.restored(value.toString()) + " as " + cell(cells.size()));
    }
    String extracted =
        pointers.isEmpty()
            ? "[]::json[]"
            : "json_extract(%s, [%s])"
                .formatted(numbers.guarded(text), String.join(", ", pointers));
    return """
        select * exclude (json_cells), %s as %s %s
        from (select *, case when %s then %s end as json_cells from (%s))"""
        .formatted(reason, JsonRows.REASON, String.join("", cells), parses, extracted, rows);
  }
}
