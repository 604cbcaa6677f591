package dev.weir.jdbc.read;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.jdbc.Database;
import dev.weir.jdbc.dialect.Decoder;
import dev.weir.jdbc.read.Extract.Filter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The column by which new rows are fetched. The engine may order its values otherwise than the
 * database does, so the order only narrows a fetch, and never decides whether a row is new.
 */
record Cursor(int number, Extract extract, Database database, Session session) {
  private static final int MOST_LISTED_VALUES = 200;

  String name() {
    return extract.column(number).name();
  }

  /** The cursor's text, in spooled rows. */
  String text() {
    return Extract.text(number);
  }

  /** What orders one of its texts. */
  String order(String text) {
    if (decoder().isTime() || decoder().isWholeNumber()) {
      return "try_cast(%s as %s)".formatted(decoder().value().apply(text), decoder().type());
    }
    if (decoder().type().equals("BLOB")) {
      return text;
    }
    return "case when %1$s is not null then (try_cast(%1$s as double), %1$s) end".formatted(text);
  }

  /**
   * @param greatest the greatest value of some rows and of an earlier mark
   * @param fingerprint of those rows alone, however they were fetched
   */
  record Survey(@Nullable String greatest, String fingerprint) {}

  /** Takes one pass over some rows, which have every column. */
  Survey survey(String rows, @Nullable String mark) {
    String query =
        """
        select arg_max(%1$s, %2$s), sum(digest)::varchar
        from (select %1$s, hash(hash(%3$s)) as digest from (%4$s) union all select %5$s, 0::ubigint)"""
            .formatted(
                text(),
                order(text()),
                extract.all().stream().map(Extract::text).collect(Collectors.joining(", ")),
                rows,
                literal(mark));
    return session.list(query, row -> new Survey(row.textOrNull(0), row.text(1))).get(0);
  }

  static String literal(@Nullable String value) {
    return value == null ? "null::varchar" : Sql.literal(value);
  }

  /** A filter that should pass some rows, and few others: old late rows are asked for by value. */
  Filter covering(String rows) {
    String query =
        "select %1$s, %2$s is null from (select distinct %1$s from (%3$s)) order by %2$s nulls first limit %4$d"
            .formatted(text(), order(text()), rows, MOST_LISTED_VALUES);
    record Value(@Nullable String text, boolean unordered) {}
    List<Value> lowest = session.list(query, row -> new Value(row.textOrNull(0), row.flag(1)));
    List<String> conditions = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (Value value : lowest) {
      String text = value.text();
      if (text == null) {
        conditions.add(quoted() + " is null");
      } else if (value.unordered()) {
        return Filter.NONE;
      } else {
        conditions.add(compared(conditions.size() == MOST_LISTED_VALUES - 1 ? ">=" : "=", text));
        values.add(text);
      }
    }
    return conditions.isEmpty()
        ? new Filter("1 = 0", List.of(), decoder())
        : new Filter(String.join(" or ", conditions), values, decoder());
  }

  /** A filter for the rows that are within a lookback, or have no cursor value. */
  Filter within(@Nullable Lookback lookback, @Nullable String mark) {
    if (lookback == null || mark == null) {
      return Filter.NONE;
    }
    return lookback
        .floor(mark, decoder(), session)
        .map(
            floor ->
                new Filter(
                    compared(">=", floor) + " or " + quoted() + " is null",
                    List.of(floor),
                    decoder()))
        .orElse(Filter.NONE);
  }

  private String compared(String operator, String value) {
    return quoted()
        + " "
        + operator
        + " "
        + database.dialect().placeholder(value, extract.facts(number));
  }

  private String quoted() {
    return database.quote(name());
  }

  private Decoder decoder() {
    return extract.column(number).decoder();
  }
}
