package dev.weir.lake.erasure;

import dev.weir.base.RelationName;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request to forget some people of one subject. It never holds their values.
 *
 * @param columns the fields that are blanked; none if whole rows go
 * @param keys the columns that named the subject then. They go on doing so if their tag is removed.
 * @param receipt null until the tables have been changed
 */
public record Erasure(
    String id,
    String subject,
    Digests people,
    List<String> columns,
    List<Place> keys,
    Instant time,
    String user,
    String reason,
    @Nullable Receipt receipt) {
  public Erasure {
    columns = List.copyOf(columns);
    keys = List.copyOf(keys);
  }

  /** A column of a table. */
  public record Place(RelationName table, String column) {}

  /**
   * What people are recognised by.
   *
   * @param keyCheck the digest of an empty text if the pii key has a part in the digests, else null
   * @param texts the digests of the values as a column of text has them
   * @param numbers the same for a column of numbers
   */
  public record Digests(
      String salt, @Nullable String keyCheck, List<String> texts, List<String> numbers) {
    public Digests {
      texts = List.copyOf(texts);
      numbers = List.copyOf(numbers);
    }
  }

  public boolean removesRows() {
    return columns.isEmpty();
  }

  /** Whether it has left no doubt. */
  public boolean isComplete() {
    return receipt != null && receipt.doubts().isEmpty();
  }

  public Erasure with(Receipt result) {
    return new Erasure(id, subject, people, columns, keys, time, user, reason, result);
  }
}
