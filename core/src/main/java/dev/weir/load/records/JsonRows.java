package dev.weir.load.records;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.load.source.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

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

  private static final String DATE =
      "\"((\\d{4}[-/]\\d\\d?[-/]\\d\\d?|\\d\\d?([-/.]\\d\\d?[-/.]|[- ][A-Za-z]{3,9}[- ])\\d{4})"
          + "([T ]\\d\\d:\\d\\d[:.\\d]*(Z|[-+][:\\d]+)?)?)\"";

  private static final int SAMPLE_ROWS = 2048;

  /** What the values of a column are. Each flag is true if any of them is so. */
  private record Census(
      boolean nested, boolean words, boolean dates, boolean plain, boolean absent) {
    static Census of(long seen) {
      return new Census(
          (seen & 1) > 0, (seen & 2) > 0, (seen & 4) > 0, (seen & 8) > 0, (seen & 16) > 0);
    }
  }

  /**
   * What one pass over the texts has found.
   *
   * @param sound whether no text has a reason
   * @param alike whether all texts have the same keys in the same order
   * @param columns by folded name
   */
  private record Survey(
      boolean sound, boolean alike, boolean longNumbers, Map<String, Census> columns) {}

  /**
   * Finds the columns of some texts. Nothing is kept, so their number costs no memory.
   *
   * @param source a query of the texts and of any other columns, which must hold while the rows do
   * @param text the column of the texts. A row where it is null has no values and no reason.
   * @param order an expression by which the texts are in their order
   * @param storedType the type that the load's table has for a column
   */
  public static JsonRows parse(
      Session session,
      String source,
      String text,
      String order,
      Function<String, Optional<String>> storedType) {
    String sample = "from (%s) limit %d".formatted(source, SAMPLE_ROWS);
    JsonCells cells = new JsonCells(source, text, JsonCells.keys(session, sample, text, order));
    Survey survey = survey(session, cells);
    if (!survey.sound() || !survey.alike()) {
      JsonCells guessed = cells;
      cells = new JsonCells(source, text, JsonCells.keys(session, source, text, order));
      survey = cells.equals(guessed) ? survey : survey(session, cells);
    }
    List<Field> fields = new ArrayList<>();
    Set<String> sparse = new TreeSet<>();
    for (Map.Entry<String, List<String>> column : cells.keys().entrySet()) {
      String name = column.getValue().get(0).isBlank() ? "column0" : column.getValue().get(0);
      Census values = Objects.requireNonNull(survey.columns().get(column.getKey()));
      if (values.absent()) {
        sparse.add(name);
      }
      fields.add(field(name, JsonCells.cell(fields.size()), values, storedType.apply(name)));
    }
    LongNumbers numbers = survey.longNumbers() ? LongNumbers.marked() : LongNumbers.NONE;
    return new JsonRows(
        survey.sound() ? cells.ofSoundTexts(numbers) : cells.judged(numbers), fields, sparse);
  }

  private static Survey survey(Session session, JsonCells cells) {
    List<String> names = List.copyOf(cells.keys().keySet());
    StringBuilder bits = new StringBuilder();
    for (int index = 0; index < names.size(); index++) {
      bits.append(
          """
          , bit_or(case when %3$s is not null or %1$s = 'null' then 0 when %1$s is null then 16
            when %1$s ^@ '"' then case when %1$s not between '"0' and '":' then 2
              when regexp_full_match(%1$s, %2$s) then 4 else 2 end
            when %1$s ^@ '{' or %1$s ^@ '[' then 1 else 8 end)"""
              .formatted(JsonCells.cell(index), Sql.literal(DATE), REASON));
    }
    String query =
        """
        select count(%1$s) = 0, min(hash(%2$s)) is not distinct from max(hash(%2$s)),
          count_if(%3$s) %4$s
        from (%5$s) where %6$s is not null"""
            .formatted(
                REASON,
                JsonCells.NAMES,
                LongNumbers.atRisk(cells.text()),
                bits,
                cells.judged(LongNumbers.NONE),
                cells.text());
    return session
        .list(
            query,
            row -> {
              Map<String, Census> columns = new HashMap<>();
              names.forEach(name -> columns.put(name, Census.of(row.number(3 + columns.size()))));
              return new Survey(row.flag(0), row.flag(1), row.number(2) > 0, columns);
            })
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
                when contains(%1$s, '\\') then %1$s ->> '$' else substr(%1$s, 2, length(%1$s) - 2) end"""
                .formatted(cell, json);
    boolean isText = values.words() || (values.dates() && values.plain());
    return isText && stored.filter(type -> !type.equals("VARCHAR")).isEmpty()
        ? Field.typed(name, text, "VARCHAR")
        : Field.inferred(name, text);
  }
}
