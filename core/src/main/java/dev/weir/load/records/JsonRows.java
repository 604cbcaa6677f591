package dev.weir.load.records;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.load.source.Field;
import java.util.ArrayList;
import java.util.Collections;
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
 * @param count of the texts that are not null
 */
public record JsonRows(String rows, List<Field> fields, Set<String> sparse, long count) {
  /** The column that says why a text is no row, or is null. */
  public static final String REASON = "json_reason";

  /**
   * What one pass has found in a group of texts.
   *
   * @param sound whether no text has a reason
   * @param columns by folded name
   */
  private record Survey(
      long count, boolean sound, boolean longNumbers, Map<String, JsonCensus> columns) {
    static final Survey EMPTY = new Survey(0, true, false, Map.of());
  }

  /**
   * Finds the columns of each group of some texts. Nothing is kept, so their number costs no
   * memory. The groups share one query of rows, in which their fields pick their own values.
   *
   * @param storedType the type that the load's table has for a column
   */
  public static List<JsonRows> parse(
      Session session, JsonTexts texts, Function<String, Optional<String>> storedType) {
    return parse(session, texts, texts, storedType);
  }

  /**
   * The same for texts whose first are costly to find among them.
   *
   * @param first texts that begin as all of them do
   */
  public static List<JsonRows> parse(
      Session session,
      JsonTexts texts,
      JsonTexts first,
      Function<String, Optional<String>> storedType) {
    JsonTexts sample = first.sample();
    List<List<String>> keys = JsonCells.keys(session, sample);
    List<Survey> surveys = survey(session, JsonCells.of(texts, keys), texts);
    // A key that the sample lacks has given its text a reason.
    if (!sample.equals(texts) && !surveys.stream().allMatch(Survey::sound)) {
      List<List<String>> guessed = keys;
      keys = JsonCells.keys(session, texts);
      surveys = keys.equals(guessed) ? surveys : survey(session, JsonCells.of(texts, keys), texts);
    }
    JsonCells cells = JsonCells.of(texts, keys);
    LongNumbers numbers =
        surveys.stream().anyMatch(Survey::longNumbers) ? LongNumbers.marked() : LongNumbers.NONE;
    String rows =
        surveys.stream().allMatch(Survey::sound)
            ? cells.ofSoundTexts(numbers)
            : cells.judged(numbers);
    List<String> all = List.copyOf(cells.keys().keySet());
    List<String> plain = cells.plain(numbers);
    List<JsonRows> groups = new ArrayList<>();
    for (Survey survey : surveys) {
      List<Field> fields = new ArrayList<>();
      Set<String> sparse = new TreeSet<>();
      JsonCells.byFoldedName(keys.get(groups.size()))
          .forEach(
              (folded, spellings) -> {
                String name = JsonCensus.nameOf(spellings.get(0));
                JsonCensus values = Objects.requireNonNull(survey.columns().get(folded));
                if (values.has(JsonCensus.ABSENT)) {
                  sparse.add(name);
                }
                int index = all.indexOf(folded);
                fields.add(
                    field(
                        name,
                        JsonCells.cell(index),
                        plain.get(index),
                        values,
                        storedType.apply(name)));
              });
      groups.add(new JsonRows(rows, fields, sparse, survey.count()));
    }
    return groups;
  }

  private static List<Survey> survey(Session session, JsonCells cells, JsonTexts texts) {
    List<String> names = List.copyOf(cells.keys().keySet());
    StringBuilder bits = new StringBuilder();
    for (int index = 0; index < names.size(); index++) {
      bits.append(
          """
          , bit_or(case when %3$s is not null then 0 when %1$s is null then 16
            when %1$s between '-' and ':' then 8
            when %1$s ^@ '"' then case when %1$s not between '"0' and '":' then 2
              when regexp_full_match(%1$s, %2$s) then 4 else 2 end
            when %1$s = 'null' then 0 when %1$s ^@ '{' or %1$s ^@ '[' then 1 else 8 end)"""
              .formatted(
                  JsonCells.cell(index), Sql.literal("\"(" + JsonCensus.DATE + ")\""), REASON));
    }
    String query =
        """
        select (%s)::integer, count(*), count(%s) = 0, count_if(%s) %s
        from (%s) where %s is not null group by 1"""
            .formatted(
                texts.group(),
                REASON,
                LongNumbers.atRisk(cells.text()),
                bits,
                cells.judged(LongNumbers.NONE),
                cells.text());
    List<Survey> surveys = new ArrayList<>(Collections.nCopies(texts.groups(), Survey.EMPTY));
    session
        .list(
            query,
            row -> {
              Map<String, JsonCensus> columns = new HashMap<>();
              names.forEach(
                  name -> columns.put(name, new JsonCensus(row.number(4 + columns.size()))));
              return Map.entry(
                  (int) row.number(0),
                  new Survey(row.number(1), row.flag(2), row.number(3) > 0, columns));
            })
        .forEach(found -> surveys.set(found.getKey(), found.getValue()));
    return surveys;
  }

  private static Field field(
      String name, String cell, String text, JsonCensus values, Optional<String> stored) {
    if (!values.staysJson(stored)) {
      return values.field(name, text, stored);
    }
    boolean hasStrings = values.has(JsonCensus.WORDS | JsonCensus.DATES);
    return values.field(
        name, (hasStrings ? "nullif(" + cell + ", 'null')" : text) + "::json", stored);
  }
}
