package dev.weir.write;

import dev.weir.engine.Column;
import dev.weir.engine.SqlDialect;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a table keeps the versions of its keys. A version is valid from its start, and before its
 * end. Its SQL calls a key's current version {@link Match#STORED}, and the key's incoming row
 * {@link Match#INCOMING}.
 *
 * @param validFrom a column. An incoming start that lies before what is already recorded of its key
 *     gives way to {@code now}.
 * @param validTo a column, whose incoming value does not count
 * @param versionId a text column. An incoming id that an earlier version may have too is hashed
 *     with {@code now}, as is that of a tombstone.
 * @param openEnd the expression that ends a current version in place of null. When it changes, the
 *     current versions are given the new value.
 * @param changedWhen true where the incoming row begins a new version
 * @param absence null if a key that does not come in stays as it is
 */
public record History(
    String validFrom,
    String validTo,
    String versionId,
    @Nullable String openEnd,
    String changedWhen,
    @Nullable Absence absence,
    Instant now)
    implements Versioning {

  /**
   * Ends the current version of a key that does not come in.
   *
   * @param endsWhen which of those versions end
   * @param tombstone if present, a copy with these values in some columns becomes current
   */
  public record Absence(String endsWhen, Optional<Map<String, String>> tombstone) {}

  /** The id that dbt gives a version, from some texts. A null one counts as empty. */
  public static String versionId(List<String> texts) {
    return "md5(concat_ws('', " + String.join(", '|', ", texts) + "))";
  }

  /** An instant in the type of a column. Null where versions are numbered, and have no time. */
  public static String timeFor(Column column, Instant instant, SqlDialect dialect) {
    if (column.isNumber()) {
      return dialect.cast("null", column.type());
    }
    return column.type().contains("ZONE")
        ? dialect.instant(instant)
        : dialect.tryCast(dialect.timestamp(instant), column.type());
  }
}
