package dev.weir.ops.forget;

import dev.weir.base.Digest;
import dev.weir.base.PiiKey;
import dev.weir.engine.Column;
import dev.weir.load.privacy.Identifiers;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The values of the people who are being erased. They are only ever in memory. */
final class People {
  /** What stands where a text mentioned one of them. */
  static final String GONE = "[forgotten]";

  /** What a token, a UUID and the usual hashes look like. */
  static final String DIGEST = "(tok_)?[0-9a-fA-F-]{32,}|-?[0-9]{15,}";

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
    if (Column.isNumberType(type)) {
      Identifiers.number(value).ifPresent(numbers::add);
    } else {
      texts.add(Identifiers.text(value));
    }
    for (String spelling : List.of(value, Identifiers.text(value))) {
      key.map(secret -> secret.token(spelling)).ifPresent(texts::add);
      Stream.of("MD5", "SHA-1", "SHA-256").forEach(kind -> aliases.add(Digest.hex(kind, spelling)));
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

  /** Those of {@link #texts} that are no hashes. */
  Set<String> spellings() {
    return texts;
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

  List<String> telling() {
    return Stream.concat(texts.stream().filter(People::isTelling), aliases.stream()).toList();
  }

  List<String> addresses() {
    return texts.stream().filter(text -> text.matches(".+@.+")).toList();
  }

  static boolean isTelling(String text) {
    return text.matches(".+@.+") || text.matches("(?=.*\\p{L}).{8,}");
  }
}
