package dev.weir.ops.forget;

import dev.weir.base.RelationName;
import dev.weir.lake.Relation;
import dev.weir.lake.erasure.Erasure;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The doubts of some receipts. A later erasure of the same people finds nothing in the tagged
 * tables, so only these tell it where to look.
 */
record Doubts(List<String> texts) {
  private static final int IDENTITY_DIGITS = 8;
  private static final Pattern NAMES_IDENTITY = Pattern.compile(" \\[id \\p{XDigit}+]$");

  static Doubts of(List<Erasure> erasures) {
    return new Doubts(
        erasures.stream()
            .flatMap(erasure -> Stream.ofNullable(erasure.receipt()))
            .flatMap(receipt -> receipt.doubts().stream())
            .toList());
  }

  /** Of those erasures that share a person with another. */
  static Doubts before(Erasure erasure, List<Erasure> done) {
    return of(
        done.stream()
            .filter(each -> !Collections.disjoint(each.people().texts(), erasure.people().texts()))
            .toList());
  }

  /**
   * A doubt that stays with one Iceberg table or view, and does not pass to a new one of its name.
   */
  static String about(Relation relation, String text) {
    return relation.name() + ": " + text + mark(relation);
  }

  boolean concern(Relation relation) {
    return texts.stream()
        .anyMatch(
            text ->
                NAMES_IDENTITY.matcher(text).find()
                    ? text.endsWith(mark(relation))
                    : text.startsWith(relation.name() + ": "));
  }

  /** Whether one about a name has some words. */
  boolean say(RelationName name, String words) {
    return texts.stream().anyMatch(text -> text.startsWith(name + ": ") && text.contains(words));
  }

  /** Whether one about a relation has some words. */
  boolean say(Relation relation, String words) {
    return texts.stream().anyMatch(text -> text.endsWith(mark(relation)) && text.contains(words));
  }

  private static String mark(Relation relation) {
    return " [id " + relation.identity().substring(0, IDENTITY_DIGITS) + "]";
  }
}
