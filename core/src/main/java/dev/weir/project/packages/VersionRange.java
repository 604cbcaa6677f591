package dev.weir.project.packages;

import dev.weir.project.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The versions that meet some conditions, such as {@code >=1.0.0} and {@code <2.0.0}. */
record VersionRange(List<Bound> bounds) {
  private static final List<String> OPERATORS = List.of(">=", "<=", ">", "<", "=", "");

  record Bound(String operator, Version version) {
    boolean admits(Version candidate) {
      int order = candidate.compareTo(version);
      return order == 0
          ? operator.isEmpty() || operator.contains("=")
          : operator.startsWith(order < 0 ? "<" : ">");
    }

    @Override
    public String toString() {
      return operator + version;
    }
  }

  /** Reads one condition, several with commas between them, or a list of them. */
  static VersionRange read(Yaml written) {
    List<Bound> bounds = new ArrayList<>();
    for (Yaml item : written.oneOrMore()) {
      for (String part : item.text().split(",", -1)) {
        String text = part.strip();
        String operator = OPERATORS.stream().filter(text::startsWith).findFirst().orElseThrow();
        Version version =
            Version.parse(text.substring(operator.length()).strip())
                .orElseThrow(
                    () ->
                        item.invalid("a version of three numbers, such as 1.3.0 or >=1.3.0")
                            .toException());
        bounds.add(new Bound(operator, version));
      }
    }
    return new VersionRange(List.copyOf(bounds));
  }

  boolean admits(Version version) {
    return bounds.stream().allMatch(bound -> bound.admits(version));
  }

  boolean namesPrerelease() {
    return bounds.stream().anyMatch(bound -> bound.version().isPrerelease());
  }

  @Override
  public String toString() {
    return bounds.stream().map(Bound::toString).collect(Collectors.joining(", "));
  }
}
