package dev.weir.write;

import java.time.Instant;
import java.util.List;

/**
 * A history in which each version says when it starts, so that any number may come for a key, in
 * any order. One takes the place of a stored version with the same start. A null start is the
 * earliest. A version ends where the key's next version or deletion starts.
 *
 * @param deletions a query of the key and {@link #VALID_FROM} of every deletion, old or new, of the
 *     keys to bring up to date. One that starts with a version comes after it, and ends it {@code
 *     now} if versions start at times.
 * @param uncompared columns that do not count when deciding that a version is unchanged
 */
public record Timeline(String deletions, List<String> uncompared, Instant now)
    implements Versioning {
  public static final String VALID_FROM = "_valid_from";
  public static final String VALID_TO = "_valid_to";
  public static final String IS_CURRENT = "_is_current";
  public static final List<String> COLUMNS = List.of(VALID_FROM, VALID_TO, IS_CURRENT);
}
