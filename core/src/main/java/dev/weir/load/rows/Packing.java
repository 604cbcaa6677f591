package dev.weir.load.rows;

import dev.weir.engine.Session;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How a slot of texts lies on the {@link Shelf} when nearly all of them spell values of one type:
 * as those values, and as text only where a value would not print as the text that it came from.
 * That loses nothing, is less to write, and saves casting and checking the texts later.
 *
 * @param type BIGINT, DATE, TIMESTAMP, or a DECIMAL of no more digits than a double keeps
 */
public record Packing(int slot, String type) {
  private static final int SAMPLE_ROWS = 2048;

  private static final String CHOICE =
      """
      select slot, mode(type) from (
        select slot, case
          when regexp_full_match(text, '-?(0|[1-9]\\d{0,17})') then 'BIGINT'
          when regexp_full_match(text, '-?(0|[1-9]\\d{0,8})\\.\\d{1,6}')
            then 'DECIMAL(15,' || (strlen(text) - strpos(text, '.')) || ')'
          when regexp_full_match(text, '\\d{4}-\\d\\d-\\d\\d') then 'DATE'
          when regexp_full_match(text, '\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d{0,5}[1-9])?')
            then 'TIMESTAMP' end as type
        from (select %s from (%s) limit %d) unpivot (text for slot in (columns(*))))
      group by slot having list_max(map_values(histogram(type))) > 0.8 * count(*)""";

  /** The packings that suit the first rows of a query, for those of some slots that have one. */
  static List<Packing> suiting(Session session, String query, List<Integer> slots) {
    if (slots.isEmpty()) {
      return List.of();
    }
    String texts =
        slots.stream()
            .map(slot -> RawTable.slot(slot) + "::varchar as \"" + slot + "\"")
            .collect(Collectors.joining(", "));
    return session.list(
        CHOICE.formatted(texts, query, SAMPLE_ROWS),
        row -> new Packing(Integer.parseInt(row.text(0)), row.text(1)));
  }

  /** The raw table's column of the values. One means nothing in a row that has a {@link #rest}. */
  public String value() {
    return "__weir_value" + slot;
  }

  /**
   * The raw table's column of the texts that are not their {@link #value} in its usual spelling.
   */
  public String rest() {
    return "__weir_rest" + slot;
  }

  /** An expression for the {@link #value}, over the slot. */
  String packed() {
    return "try_cast(%s as %s)".formatted(RawTable.slot(slot), type);
  }

  /** An expression for the {@link #rest}, over the slot and the value. */
  String left() {
    // Infinity and the years of other than four digits print back too, but are no usual spelling.
    String usual =
        type.equals("DATE") || type.equals("TIMESTAMP")
            ? " and %1$s >= '0001-01-01' and %1$s < '10000-01-01'".formatted(value())
            : "";
    return "case when %1$s::varchar = %2$s%3$s then null else %2$s end"
        .formatted(value(), RawTable.slot(slot), usual);
  }

  /** An expression for the slot, over the value and the rest. */
  String unpacked() {
    return "coalesce(%s, %s::varchar)".formatted(rest(), value());
  }
}
