package dev.weir.load.records;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.load.rows.ColumnNames;
import dev.weir.load.source.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * JSON objects as rows: a column for each top-level key, in the order in which the keys first come.
 * The engine does the parsing. An absent key is null.
 *
 * <p>Numbers, truth values and strings that spell dates are typed from their values, as in a CSV
 * file. Other strings are text whatever they look like, and objects and arrays are JSON.
 *
 * @param rows a query of the source's own columns, {@link #REASON} and what the fields refer to
 * @param sparse the names of the fields whose key some of the objects lack
 */
public record JsonRows(String rows, List<Field> fields, Set<String> sparse) {
  /** The column that says why a text is no row, or is null. */
  public static final String REASON = "json_reason";

  private static final int MOST_COLUMNS = 5000;
  private static final String DATE =
      "\"((\\d{4}[-/]\\d\\d?[-/]\\d\\d?|\\d\\d?([-/.]\\d\\d?[-/.]|[- ][A-Za-z]{3,9}[- ])\\d{4})"
          + "([T ]\\d\\d:\\d\\d[:.\\d]*(Z|[-+][:\\d]+)?)?)\"";

  /** What the values of a column are. Each flag is true if any of them is so. */
  private record Census(
      boolean nested, boolean words, boolean dates, boolean plain, boolean absent) {}

  /**
   * Parses some texts into a temporary table, in place of one of that name.
   *
   * @param source a query of the texts, in their order, and of any other columns
   * @param text the column of the texts. A row where it is null has no values and no reason.
   * @param storedType the type that the load's table has for a column
   */
  public static JsonRows parse(
      Session session,
      String table,
      String source,
      String text,
      Function<String, Optional<String>> storedType) {
    String parsed = "temp.main." + Sql.identifier(table);
    session.execute(
        """
        create or replace temp table %1$s as
        select *, case when json_valid(%2$s) then json_keys(%2$s) end as json_names from (%3$s)"""
            .formatted(Sql.identifier(table), text, source));
    Map<String, List<String>> columns = columns(session, parsed);
    extract(session, table, text, List.copyOf(columns.values()));
    List<Field> fields = new ArrayList<>();
    Set<String> sparse = new TreeSet<>();
    List<Census> census = census(session, parsed, text, columns.size());
    for (List<String> spellings : columns.values()) {
      String name = spellings.get(0).isBlank() ? "column0" : spellings.get(0);
      Census values = census.get(fields.size());
      if (values.absent()) {
        sparse.add(name);
      }
      fields.add(field(name, cell(fields.size()), values, storedType.apply(name)));
    }
    return new JsonRows("from " + parsed, fields, sparse);
  }

  /** The spellings of each column's key. */
  private static Map<String, List<String>> columns(Session session, String parsed) {
    String query =
        """
        select name from (
          select unnest(json_names) as name, first, generate_subscripts(json_names, 1) as place
          from (select json_names, min(rowid) as first from %s group by 1))
        group by name order by min((first, place)) limit %d"""
            .formatted(parsed, MOST_COLUMNS + 1);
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

  /** Gives the table a column of JSON text for each key, and the reasons. */
  private static void extract(
      Session session, String table, String text, List<List<String>> columns) {
    String parsed = "temp.main." + Sql.identifier(table);
    LongNumbers numbers = LongNumbers.in(session, parsed, text);
    List<String> pointers = new ArrayList<>();
    StringBuilder cells = new StringBuilder();
    for (int index = 0; index < columns.size(); index++) {
      StringJoiner value = new StringJoiner(", ", "coalesce(", ")::varchar");
      for (String key : columns.get(index)) {
        pointers.add(Sql.literal("/" + key.replace("~", "~0").replace("/", "~1")));
        value.add("json_cells[" + pointers.size() + "]");
      }
      cells.append(", " + numbers.restored(value.toString()) + " as " + cell(index));
    }
    session.execute(
        """
        create or replace temp table %1$s as
        select * exclude (json_names, json_cells), case
            when %2$s is null then null
            when json_names is null then 'it is not valid JSON'
            when len(json_names) = 0 and json_type(%2$s) <> 'OBJECT' then 'it is not a JSON object'
            when len(json_names) > list_count(json_cells) or %3$s then 'it has a key twice'
          end as %4$s %5$s
        from (select *, case when len(json_names) > 0 then %6$s end as json_cells from %7$s)"""
            .formatted(
                Sql.identifier(table),
                text,
                pointers.size() == columns.size()
                    ? "false"
                    : "len(json_names) > list_unique([lower(trim(name)) for name in json_names])",
                REASON,
                cells,
                pointers.isEmpty()
                    ? "[]::json[]"
                    : "json_extract(%s, [%s])"
                        .formatted(numbers.guarded(text), String.join(", ", pointers)),
                parsed));
  }

  private static List<Census> census(Session session, String parsed, String text, int columns) {
    if (columns == 0) {
      return List.of();
    }
    String bits =
        IntStream.range(0, columns)
            .mapToObj(
                index ->
                    """
                    bit_or(case when %1$s is null then 16 when %1$s = 'null' then 0
                      when %1$s ^@ '"' then if(regexp_full_match(%1$s, %2$s), 4, 2)
                      when %1$s ^@ '{' or %1$s ^@ '[' then 1 else 8 end)"""
                        .formatted(cell(index), Sql.literal(DATE)))
            .collect(Collectors.joining(", "));
    String query =
        "select %s from %s where %s is not null and %s is null"
            .formatted(bits, parsed, text, REASON);
    return session
        .list(
            query,
            row ->
                IntStream.range(0, columns)
                    .mapToLong(row::number)
                    .mapToObj(
                        seen ->
                            new Census(
                                (seen & 1) > 0,
                                (seen & 2) > 0,
                                (seen & 4) > 0,
                                (seen & 8) > 0,
                                (seen & 16) > 0))
                    .toList())
        .get(0);
  }

  private static Field field(String name, String cell, Census values, Optional<String> stored) {
    String json = "nullif(" + cell + ", 'null')";
    if (stored.filter("JSON"::equals).isPresent() || values.nested()) {
      boolean hasOtherType = stored.filter(type -> !type.matches("JSON|VARCHAR")).isPresent();
      if (!hasOtherType) {
        return Field.typed(name, json + "::json", "JSON");
      }
    }
    String text =
        !values.words() && !values.dates()
            ? json
            : """
              case when not %1$s ^@ '"' then %2$s
                when contains(%1$s, '\\') then %1$s ->> '$' else %1$s[2:-2] end"""
                .formatted(cell, json);
    boolean isText = values.words() || (values.dates() && values.plain());
    return isText && stored.filter(type -> !type.equals("VARCHAR")).isEmpty()
        ? Field.typed(name, text, "VARCHAR")
        : Field.inferred(name, text);
  }

  private static String cell(int index) {
    return "json_cell" + index;
  }
}
