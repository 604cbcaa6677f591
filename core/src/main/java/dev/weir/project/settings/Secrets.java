package dev.weir.project.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The values of the {@code DBT_ENV_SECRET_} variables, which are never shown. */
public final class Secrets {
  static final String PREFIX = "DBT_ENV_SECRET";
  private static final int SHORTEST_SECRET_LINE = 4;

  private final List<String> values;

  public Secrets(Map<String, String> environment) {
    this(
        environment.entrySet().stream()
            .filter(entry -> entry.getKey().startsWith(PREFIX))
            .map(Map.Entry::getValue));
  }

  private Secrets(Stream<String> secrets) {
    // The longest goes first, or the masking of a part of it would leave the rest to be seen.
    values =
        secrets
            .filter(value -> !value.isBlank())
            .flatMap(Secrets::withItsLines)
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  /** These secrets and some more, with the passwords inside those that are URLs. */
  public Secrets and(Collection<String> more) {
    Stream<String> all = more.stream().flatMap(Secrets::withItsPasswords);
    return new Secrets(Stream.concat(values.stream(), all));
  }

  private static Stream<String> withItsPasswords(String value) {
    return Stream.concat(Stream.of(value), Urls.passwords(value).stream());
  }

  /** Output is masked a line at a time. A key's short lines, such as a brace, are no secret. */
  private static Stream<String> withItsLines(String value) {
    return Stream.concat(
        Stream.of(value.strip()),
        value.lines().map(String::strip).filter(line -> line.length() >= SHORTEST_SECRET_LINE));
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  public String mask(String text) {
    String masked = text;
    for (String value : values) {
      masked = masked.replace(value, "*****");
    }
    return masked;
  }
}
