package dev.weir.ops.forget;

import dev.weir.engine.Column;
import dev.weir.engine.LoadDialect;
import dev.weir.load.privacy.IdentifierSql;
import dev.weir.load.privacy.Identifiers;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The conditions by which an engine recognises the people who are being erased. */
record PeopleSql(People people, LoadDialect sql) implements Identifiers.Recogniser {
  /** So many values are quicker to find as plain text first. */
  private static final int FEW = 4;

  @Override
  public String names(String value, String type) {
    IdentifierSql forms = new IdentifierSql(sql);
    if (Column.isNumberType(type)) {
      return among(forms.of(value, type), people.numbers());
    }
    String trimmed = forms.trimmed(value, type);
    Map<Boolean, List<String>> caseless =
        people.spellings().stream().collect(Collectors.partitioningBy(Identifiers::isCaseless));
    return "(%s or %s)"
        .formatted(
            among("lower(" + trimmed + ")", caseless.getOrDefault(true, List.of())),
            among(trimmed, caseless.getOrDefault(false, List.of())));
  }

  /** As {@link #names} for a stored column, in a form by which files of numbers are skipped. */
  String names(Column column) {
    String name = sql.identifier(column.name());
    if (!column.isNumber()) {
      return names(name, column.type());
    }
    List<String> fitting =
        people.numbers().stream()
            .filter(number -> !number.contains(".") || !column.type().contains("INT"))
            .toList();
    return fitting.isEmpty() ? "false" : name + " in (" + String.join(", ", fitting) + ")";
  }

  /** A condition for a value that is theirs whatever its column means, as no short id is. */
  String betrays(Column column) {
    return among(
        "lower("
            + new IdentifierSql(sql).trimmed(sql.identifier(column.name()), column.type())
            + ")",
        people.telling().stream()
            .filter(text -> !column.isNumber() || text.matches("-?\\d+"))
            .map(text -> text.toLowerCase(Locale.ROOT))
            .toList());
  }

  /** A condition for a text that has one of their e-mail addresses in it. */
  String mentions(String text) {
    return has(text, people.addresses());
  }

  /** The same for their other telling values, which are too often something else to be replaced. */
  String mayMention(String text) {
    return has(
        text,
        people.spellings().stream()
            .filter(
                each ->
                    People.isTelling(each) && !each.contains("@") && !each.matches(People.DIGEST))
            .toList());
  }

  /** A condition for a text that has one of some values as a word. */
  String has(String text, List<String> values) {
    if (values.isEmpty()) {
      return "false";
    }
    String matches = sql.matches(text, TextEraser.words(values));
    return values.size() > FEW
        ? matches
        : values.stream()
            .map(value -> "contains(lower(%s), lower(%s))".formatted(text, sql.literal(value)))
            .collect(
                Collectors.joining(" or ", "case when ", " then " + matches + " else false end"));
  }

  /** That text without them. Twice, since neighbours share the character between them. */
  String withoutMentions(String text) {
    if (people.addresses().isEmpty()) {
      return text;
    }
    String pattern = TextEraser.words(people.addresses());
    String replacement = "$1" + People.GONE + "$3";
    return sql.common()
        .replaced(sql.common().replaced(text, pattern, replacement), pattern, replacement);
  }

  String among(String value, Collection<String> texts) {
    return texts.isEmpty()
        ? "false"
        : texts.stream().map(sql::literal).collect(Collectors.joining(", ", value + " in (", ")"));
  }
}
