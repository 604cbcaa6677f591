package dev.weir.jdbc.read;

import dev.weir.base.Sql;
import dev.weir.engine.Session;
import dev.weir.jdbc.dialect.Decoder;
import dev.weir.project.yaml.Yaml;
import java.util.Optional;

/**
 * How far below the greatest cursor value a run looks for late rows.
 *
 * @param span a whole number, or a length of time such as {@code 3 days}
 */
record Lookback(String span) {
  static Lookback of(Yaml value) {
    if (!value.text().matches("\\d{1,18}|\\d{1,5} (minute|hour|day|week|month)s?")) {
      throw value.invalid("a whole number, or a time such as 3 days").toException();
    }
    return new Lookback(value.text());
  }

  /** The least cursor value to look at, unless the span does not suit the cursor. */
  Optional<String> floor(String mark, Decoder cursor, Session session) {
    String greatest = Sql.literal(mark);
    // A date sorts before every spelling of its times, and one in the future must not hide today's.
    String floor =
        span.contains(" ")
            ? "case when try_cast(%1$s as timestamptz) is not null then (least(try_cast(%1$s as timestamptz), now()) - interval '%2$s')::date::%3$s end"
                .formatted(greatest, span, cursor.isTime() ? cursor.type() : "date")
            : "try_cast(try_cast(%s as hugeint) - %s as bigint)".formatted(greatest, span);
    return session
        .list("select (" + floor + ")::varchar", row -> Optional.ofNullable(row.textOrNull(0)))
        .get(0);
  }
}
