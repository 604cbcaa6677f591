package dev.weir.base;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
  private Spelling() {}

  /** The nearest candidate, if it is near enough to be a likely slip. Case is ignored. */
  public static Optional<String> nearest(String written, Collection<String> candidates) {
    int allowed = Math.max(2, written.length() / 3);
    return candidates.stream()
        .filter(candidate -> distance(written, candidate) <= allowed)
        .min(
            Comparator.<String>comparingInt(candidate -> distance(written, candidate))
                .thenComparing(Comparator.naturalOrder()));
  }

  private static int distance(String left, String right) {
    return new DamerauLevenshteinDistance()
        .apply(left.toLowerCase(Locale.ROOT), right.toLowerCase(Locale.ROOT));
  }
}
