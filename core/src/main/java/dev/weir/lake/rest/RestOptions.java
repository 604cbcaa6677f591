package dev.weir.lake.rest;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * How to use a REST catalog. Its text holds no secret.
 *
 * @param properties those of Iceberg's REST client
 * @param namespaces where to look for other engines' relations; everywhere if there are none
 * @param waived what the user does not ask of the catalog
 */
public record RestOptions(
    Map<String, String> properties, List<String> namespaces, Set<Feature> waived) {
  public static final RestOptions NONE = new RestOptions(Map.of(), List.of(), Set.of());

  private static final String SECRET_KEY =
      "(?i)header\\..*(auth|token|key|secret|cookie|password).*|.*(token|credential|password|secret|key)";

  /** What a lake can do without. */
  public enum Feature {
    /** One commit for all of a run's tables. */
    ATOMIC,
    VIEWS,
    RENAMES
  }

  public RestOptions {
    properties = Map.copyOf(properties);
    namespaces = List.copyOf(namespaces);
    waived = Set.copyOf(waived);
  }

  /**
   * The values that are never shown, the longest first. Of a header or a pair, its end is one too.
   */
  public List<String> secrets() {
    return properties.entrySet().stream()
        .filter(entry -> entry.getKey().matches(SECRET_KEY))
        .flatMap(
            entry -> Stream.of(entry.getValue(), entry.getValue().replaceFirst("^\\S*?[ :]", "")))
        .filter(value -> !value.isBlank())
        .distinct()
        .sorted(Comparator.comparingInt(String::length).reversed())
        .toList();
  }

  @Override
  public String toString() {
    return "options " + new TreeSet<>(properties.keySet());
  }
}
