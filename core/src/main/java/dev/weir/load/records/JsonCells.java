package dev.weir.load.records;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.load.rows.DeliveredNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Queries that add to some JSON texts a column of JSON text for each of their keys.
 *
 * @param keys the spellings of each column's key, by its folded name, in the columns' order
 */
record JsonCells(String source, String text, Map<String, List<String>> keys) {

  static String cell(int index) {
    return "json_cell" + index;
  }

  /** For the keys of all groups. */
  static JsonCells of(JsonTexts texts, List<List<String>> keys) {
    return new JsonCells(
        texts.source(),
        texts.text(),
        byFoldedName(keys.stream().flatMap(List::stream).distinct().toList()));
  }

  static Map<String, List<String>> byFoldedName(List<String> keys) {
    return keys.stream()
        .collect(
            Collectors.groupingBy(DeliveredNames::fold, LinkedHashMap::new, Collectors.toList()));
  }

  /** The keys of each group of some texts, in the order in which they first come. */
  static List<List<String>> keys(Session session, JsonTexts texts) {
    String query =
        """
        select json_group, name from (
          select json_group, unnest(json_names) as name, first,
            generate_subscripts(json_names, 1) as place
          from (
            select json_group, json_names, min(json_order) as first
            from (select %s as json_group, json_names, %s as json_order from (%s)) group by 1, 2))
        group by json_group, name order by min((first, place)) limit %d"""
            .formatted(
                texts.group(),
                Objects.requireNonNullElse(texts.order(), "row_number() over ()"),
                named(texts.source(), texts.text()),
                (long) JsonCensus.MOST_KEYS * texts.groups() + 1);
    List<List<String>> keys =
        Stream.<List<String>>generate(ArrayList::new).limit(texts.groups()).toList();
    session
        .list(query, row -> Map.entry((int) row.number(0), row.text(1)))
        .forEach(key -> keys.get(key.getKey()).add(key.getValue()));
    if (keys.stream().flatMap(List::stream).distinct().count() > JsonCensus.MOST_KEYS) {
      throw JsonCensus.tooManyKeys().toException();
    }
    return keys;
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
            .formatted(text, hasTwoSpellings());
    return query(named(source, text), "len(json_names) > 0", reason, numbers);
  }

  /** A condition that is true for a text which spells one column's key in two ways. */
  private String hasTwoSpellings() {
    StringJoiner any = new StringJoiner(" or ").setEmptyValue("false");
    int place = 0;
    for (List<String> spellings : keys.values()) {
      if (spellings.size() > 1) {
        any.add("list_count(json_cells[%d:%d]) > 1".formatted(place + 1, place + spellings.size()));
      }
      place += spellings.size();
    }
    return any.toString();
  }

  /** As {@link #judged} with one parse in place of three, where no text has a reason. */
  String ofSoundTexts(LongNumbers numbers) {
    return query(source, "true", "null::varchar", numbers);
  }

  /**
   * For each column, an expression over the queries for its value without JSON's quotes, escapes
   * and null. The engine extracts only what is asked for, and this is quicker than undoing a {@link
   * #cell}.
   */
  List<String> plain(LongNumbers numbers) {
    return values("json_plain", numbers);
  }

  private List<String> values(String list, LongNumbers numbers) {
    List<String> values = new ArrayList<>();
    int place = 0;
    for (List<String> spellings : keys.values()) {
      StringJoiner value = new StringJoiner(", ", "coalesce(", ")::varchar");
      for (int spelling = 0; spelling < spellings.size(); spelling++) {
        value.add(list + "[" + ++place + "]");
      }
      values.add(numbers.restored(value.toString()));
    }
    return values;
  }

  private String query(String rows, String parses, String reason, LongNumbers numbers) {
    StringBuilder cells = new StringBuilder();
    List<String> values = values("json_cells", numbers);
    for (int index = 0; index < values.size(); index++) {
      cells.append(", ").append(values.get(index)).append(" as ").append(cell(index));
    }
    return """
        select * exclude (json_cells), %1$s as %2$s %3$s
        from (
          select *, case when %4$s then %5$s end as json_cells, case when %4$s then %6$s end as json_plain
          from (%7$s))"""
        .formatted(
            reason,
            JsonRows.REASON,
            cells,
            parses,
            extracted("json_extract", numbers),
            extracted("json_extract_string", numbers),
            rows);
  }

  private String extracted(String function, LongNumbers numbers) {
    String pointers =
        keys.values().stream()
            .flatMap(List::stream)
            .map(key -> Sql.literal("/" + key.replace("~", "~0").replace("/", "~1")))
            .collect(Collectors.joining(", "));
    return pointers.isEmpty()
        ? "[]::json[]"
        : "%s(%s, [%s])".formatted(function, numbers.guarded(text), pointers);
  }
}
