package dev.weir.ops.forget;

import dev.weir.base.PiiKey;
import dev.weir.base.Sql;
import dev.weir.engine.Column;
import dev.weir.load.privacy.Identifiers;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values of the people who are being erased. They are only ever in memory. */
final class People implements Identifiers.Recogniser {
  /** What stands where a text mentioned one of them. */
  static final String GONE = "[forgotten]";

  /** What a token, a UUID and the usual hashes look like. */
  static final String DIGEST = "(tok_)?[0-9a-fA-F-]{32,}|-?[0-9]{15,}";

  /** So many values are quicker to find as plain text first. */
  private static final int FEW = 4;

  /** A number of fewer digits is too often a count in a message. */
  private static final int TELLING_DIGITS = 6;

  private final Optional<PiiKey> key;
  private final Set<String> texts = new TreeSet<>();
  private final Set<String> numbers = new TreeSet<>();
  private final Set<String> aliases = new TreeSet<>();

  People(Optional<PiiKey> key) {
    this.key = key;
  }

  /** Adds a value as a person has typed it, for columns of any type. */
  void addTyped(String value) {
    Identifiers.number(value).ifPresent(numbers::add);
    addStored(value, "VARCHAR");
    if (value.contains("@")) {
      addStored(value.toUpperCase(Locale.ROOT), "VARCHAR");
    }
  }

  /** Adds a value as a column has it, and what models usually make of that. */
  void addStored(String value, String type) {
    if (Identifiers.isNumber(type)) {
      Identifiers.number(value).ifPresent(numbers::add);
    } else {
      texts.add(Identifiers.text(value));
    }
    for (String spelling : List.of(value, Identifiers.text(value))) {
      key.map(secret -> secret.token(spelling)).ifPresent(texts::add);
      Stream.of("MD5", "SHA-1", "SHA-256").forEach(kind -> aliases.add(hash(kind, spelling)));
    }
  }

  /** Adds a digest that a model makes of nobody else. */
  void addAlias(String digest) {
    aliases.add(digest.toLowerCase(Locale.ROOT));
  }

  /** The values of columns of text, with their tokens and hashes. */
  Set<String> texts() {
    Set<String> all = new TreeSet<>(texts);
    all.addAll(aliases);
    return all;
  }

  Set<String> numbers() {
    return numbers;
  }

  @Override
  public String names(String value, String type) {
    if (Identifiers.isNumber(type)) {
      return among(Identifiers.sql(value, type), numbers);
    }
    String trimmed = Identifiers.trimmed(value);
    Map<Boolean, List<String>> caseless =
        texts.stream().collect(Collectors.partitioningBy(Identifiers::isCaseless));
    return "(%s or %s)"
        .formatted(
            among("lower(" + trimmed + ")", caseless.getOrDefault(true, List.of())),
            among(trimmed, caseless.getOrDefault(false, List.of())));
  }

  /** As {@link #names} for a stored column, in a form by which files of numbers are skipped. */
  String names(Column column) {
    String name = Sql.identifier(column.name());
    if (!Identifiers.isNumber(column.type())) {
      return names(name, column.type());
    }
    List<String> fitting =
        numbers.stream()
            .filter(number -> !number.contains(".") || !column.type().contains("INT"))
            .toList();
    return fitting.isEmpty() ? "false" : name + " in (" + String.join(", ", fitting) + ")";
  }

  /** A condition for a value that is theirs whatever its column means, as no short id is. */
  String betrays(Column column) {
    return among(
        "lower(" + Identifiers.trimmed(Sql.identifier(column.name())) + ")",
        telling().stream()
            .filter(text -> !Identifiers.isNumber(column.type()) || text.matches("-?\\d+"))
            .map(text -> text.toLowerCase(Locale.ROOT))
            .toList());
  }

  /** A condition for a text that has one of their e-mail addresses in it. */
  String mentions(String text) {
    return has(text, addresses());
  }

  /** The same for their other telling values, which are too often something else to be replaced. */
  String mayMention(String text) {
    return has(
        text,
        texts.stream()
            .filter(each -> isTelling(each) && !each.contains("@") && !each.matches(DIGEST))
            .toList());
  }

  private static String has(String text, List<String> values) {
    if (values.isEmpty()) {
      return "false";
    }
    String matches =
        "regexp_matches(%s, %s)".formatted(text, Sql.literal(TextEraser.words(values)));
    return values.size() > FEW
        ? matches
        : values.stream()
            .map(value -> "contains(lower(%s), lower(%s))".formatted(text, Sql.literal(value)))
            .collect(
                Collectors.joining(" or ", "case when ", " then " + matches + " else false end"));
  }

  /** That text without them. Twice, since neighbours share the character between them. */
  String withoutMentions(String text) {
    if (addresses().isEmpty()) {
      return text;
    }
    String replace = "regexp_replace(%s, %s, '\\1" + GONE + "\\3', 'g')";
    String pattern = Sql.literal(TextEraser.words(addresses()));
    return replace.formatted(replace.formatted(text, pattern), pattern);
  }

  /** Whether they have a value that can be looked for where its column's meaning is unknown. */
  boolean areTelling() {
    return texts.stream().anyMatch(text -> isTelling(text) && !text.matches(DIGEST));
  }

  /** Takes their telling values out of any text, and leaves SQL valid. */
  UnaryOperator<String> eraser() {
    return TextEraser.ofWords(telling().stream().filter(People::isTelling).toList());
  }

  /**
   * Takes out of a message their short values too, where it quotes them.
   *
   * @param own other values that only they have had
   */
  UnaryOperator<String> messageEraser(Set<String> own) {
    List<String> all = Stream.of(texts, numbers, aliases, own).flatMap(Set::stream).toList();
    UnaryOperator<String> anywhere =
        TextEraser.ofWords(
            all.stream()
                .filter(text -> isTelling(text) || text.matches("\\d{" + TELLING_DIGITS + ",}"))
                .toList());
    UnaryOperator<String> quoted =
        TextEraser.ofQuotes(all.stream().filter(text -> !text.isEmpty()).toList());
    return text -> quoted.apply(anywhere.apply(text));
  }

  /** Takes any of their values out of a text where it stands as a word. */
  UnaryOperator<String> wordEraser() {
    return TextEraser.ofWords(Stream.of(texts, numbers).flatMap(Set::stream).toList());
  }

  /** Whether any of these people is among some others. */
  boolean areAmong(People others) {
    return numbers.stream().anyMatch(others.numbers::contains)
        || texts().stream().anyMatch(others.texts::contains);
  }

  private List<String> telling() {
    return Stream.concat(texts.stream().filter(People::isTelling), aliases.stream()).toList();
  }

  private List<String> addresses() {
    return texts.stream().filter(text -> text.matches(".+@.+")).toList();
  }

  private static boolean isTelling(String text) {
    return text.matches(".+@.+") || text.matches("(?=.*\\p{L}).{8,}");
  }

  private static String among(String value, Collection<String> texts) {
    return texts.isEmpty()
        ? "false"
        : texts.stream().map(Sql::literal).collect(Collectors.joining(", ", value + " in (", ")"));
  }

  private static String hash(String kind, String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance(kind).digest(text.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException missing) {
      throw new IllegalStateException("Every Java platform has " + kind, missing);
    }
  }
}
