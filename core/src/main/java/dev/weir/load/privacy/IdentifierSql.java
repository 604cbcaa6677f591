package dev.weir.load.privacy;

import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.engine.SqlDialect;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** The form that {@link Identifiers} gives to the values that name a person, in an engine's SQL. */
public record IdentifierSql(LoadDialect sql) {
  /**
   * {@link Identifiers#text} or {@link Identifiers#number} of an expression, as its column's type
   * asks.
   */
  public String of(String value, String type) {
    if (Column.isNumberType(type)) {
      return sql.replaceAll(sql.printed(decimal(value), "DECIMAL(38,9)"), "\\.?0+$", "");
    }
    String text = trimmed(value, type);
    return "case when %s then lower(%s) else %2$s end"
        .formatted(sql.matchesWhole(text, Identifiers.CASELESS), text);
  }

  public String trimmed(String value, String type) {
    return sql.trimmed(sql.common().text(value, type));
  }

  private String decimal(String value) {
    return "try_cast(" + value + " as decimal(38, 9))";
  }

  /**
   * A list of the texts that may be a column's value in a record that could not be split. A short
   * one counts only in the column's own place, since it may also be another person's quantity.
   *
   * @param position the column's, from 0; empty if every field may be it
   */
  public String candidates(String record, String column, OptionalInt position) {
    String fields = sql.extractAll(record, "[^,;|\\t\"{}:\\[\\]]+");
    if (position.isEmpty()) {
      return fields;
    }
    String telling =
        "length(field) >= %d or contains(field, '@')".formatted(Identifiers.TELLING_LENGTH);
    String inPlace = sql.piece(record, "[,;|\\t]", position.getAsInt() + 1);
    String member = "(?i)\"" + Pattern.quote(column) + "\"\\s*:\\s*\"?([^\",}]+)";
    return String.join(
        " || ",
        sql.filtered(fields, "field", telling),
        sql.extractAll(record, "[^\\s,;|\"<>()]+@[\\w.-]+"),
        sql.list(
            List.of("trim(both '\" ' from " + inPlace + ")", sql.extract(record, member, 1)),
            SqlDialect.TEXT));
  }

  /** A condition that is true if any text of a list names one of some people. */
  public String anyOf(String texts, String type, Identifiers.Recogniser people) {
    // Of a type other than a number, the candidate is already the text.
    String names = people.names("candidate", Column.isNumberType(type) ? type : SqlDialect.TEXT);
    return sql.hasElements(sql.filtered(texts, "candidate", names));
  }
}
