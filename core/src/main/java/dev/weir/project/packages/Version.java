package dev.weir.project.packages;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A semantic version. As in dbt, a prerelease may follow with no hyphen: {@code 1.0.0b1}. */
record Version(String text, List<BigInteger> numbers, List<String> prerelease)
    implements Comparable<Version> {
  private static final Pattern FORM =
      Pattern.compile("(\\d+)\\.(\\d+)\\.(\\d+)(?:-?([0-9A-Za-z][0-9A-Za-z.-]*))?(?:\\+[\\w.-]*)?");

  static Optional<Version> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    List<BigInteger> numbers =
        Stream.of(parts.group(1), parts.group(2), parts.group(3)).map(BigInteger::new).toList();
    String suffix = parts.group(4);
    return Optional.of(
        new Version(text, numbers, suffix == null ? List.of() : List.of(suffix.split("\\.", -1))));
  }

  boolean isPrerelease() {
    return !prerelease.isEmpty();
  }

  @Override
  public int compareTo(Version other) {
    int order = compare(numbers, other.numbers, Comparator.naturalOrder());
    if (order != 0) {
      return order;
    }
    if (isPrerelease() != other.isPrerelease()) {
      return isPrerelease() ? -1 : 1;
    }
    return compare(prerelease, other.prerelease, Version::compareParts);
  }

  /** Numbers compare by value, and come before words. */
  private static int compareParts(String left, String right) {
    boolean leftIsNumber = left.matches("\\d+");
    boolean rightIsNumber = right.matches("\\d+");
    if (leftIsNumber && rightIsNumber) {
      return new BigInteger(left).compareTo(new BigInteger(right));
    }
    return leftIsNumber == rightIsNumber ? left.compareTo(right) : leftIsNumber ? -1 : 1;
  }

  private static <T> int compare(List<T> left, List<T> right, Comparator<T> order) {
    for (int index = 0; index < Math.min(left.size(), right.size()); index++) {
      int result = order.compare(left.get(index), right.get(index));
      if (result != 0) {
        return result;
      }
    }
    return Integer.compare(left.size(), right.size());
  }

  @Override
  public String toString() {
    return text;
  }
}
