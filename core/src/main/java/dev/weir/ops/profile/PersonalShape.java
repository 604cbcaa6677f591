package dev.weir.ops.profile;

import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.engine.Session;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The kinds of personal value that can be told by their looks, in the order of asking. */
public enum PersonalShape {
  EMAIL("email addresses", "[^@\\s*]+@[^@\\s]+\\.\\pL{2,}", "", ""),

  /** US social security, UK national insurance, Brazilian CPF, Indian Aadhaar and Swiss AHV. */
  NATIONAL_ID(
      "national ids",
      "\\d{3}-\\d{2}-\\d{4}|[A-Z]{2} ?\\d{2} ?\\d{2} ?\\d{2} ?[A-D]|\\d{3}\\.\\d{3}\\.\\d{3}-\\d{2}"
          + "|\\d{4} \\d{4} \\d{4}|756\\.\\d{4}\\.\\d{4}\\.\\d{2}",
      "(^|[^a-z])(ssn|nino|cpf|aadhaar|bsn|pesel)($|[^a-z])|national.?id|social.?sec|passport|tax.?id",
      "[\\dA-Z][\\dA-Z .-]{6,17}"),

  PHONE(
      "phone numbers",
      "\\+\\d([ ().-]{0,2}\\d){7,14}|(1[ .-])?(\\(\\d{3}\\) ?|\\d{3}[ .-])\\d{3}[ .-]\\d{4}( ?x\\d+)?"
          + "|0\\d{1,4}([ /]\\d{2,8}){1,4}",
      "phone|mobile|msisdn|(^|[^a-z])(tel|fax|cell)($|[^a-z])",
      "[+(]?\\d([ ()./-]{0,2}\\d){6,14}");

  private static final int SAMPLE_VALUES = 10_000;

  private final String words;
  private final String distinctive;
  private final String names;
  private final String loose;

  /**
   * @param distinctive the values that speak for themselves
   * @param loose the values that count in a column whose name has one of the {@code names}
   */
  PersonalShape(String words, String distinctive, String names, String loose) {
    this.words = words;
    this.distinctive = distinctive;
    this.names = names;
    this.loose = loose;
  }

  /** What most of the first values of a query's column {@code item} look like. */
  static Optional<PersonalShape> of(Session session, Column column, String values) {
    List<PersonalShape> shapes = List.of(values());
    String query =
        "select %s from (select trim(item::varchar) as text from (%s) where text <> '' limit %d)"
            .formatted(
                shapes.stream()
                    .map(
                        shape ->
                            "2 * count_if(%s) > count(*) is true".formatted(shape.test(column)))
                    .collect(Collectors.joining(", ")),
                values,
                SAMPLE_VALUES);
    return session
        .list(
            query,
            row ->
                IntStream.range(0, shapes.size())
                    .filter(row::flag)
                    .mapToObj(shapes::get)
                    .findFirst())
        .get(0);
  }

  private String test(Column column) {
    boolean named =
        !names.isEmpty()
            && Pattern.compile(names, Pattern.CASE_INSENSITIVE).matcher(column.name()).find()
            && column.type().matches("VARCHAR|.*INT.*");
    return "regexp_full_match(text, %s)"
        .formatted(Sql.literal(named ? distinctive + "|" + loose : distinctive));
  }

  public String advice() {
    return "These look like " + words + ", and no 'pii' setting covers the column.";
  }
}
