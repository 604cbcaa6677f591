package dev.weir.lake;

import dev.weir.base.Json;
import dev.weir.base.PiiTag;
import java.util.List;
import java.util.Optional;

/**
 * The pii tags that a relation was last written under. They lie in its Iceberg properties, so they
 * outlive its definition and move no data version.
 */
public final class PiiTags {
  /** JSON of the tags, each under its column's stored name. */
  public static final String TAGS = "pii.tags";

  /** The fingerprint of the key of the table's tokens and of its quarantine's records. */
  public static final String KEY = "pii.key-fingerprint";

  private PiiTags() {}

  public static List<PiiTag> of(Relation relation) {
    String stored = relation.properties().get(TAGS);
    return stored == null ? List.of() : List.of(Json.read(stored, PiiTag[].class));
  }

  public static Optional<String> keyFingerprint(Relation relation) {
    return Optional.ofNullable(relation.properties().get(KEY));
  }
}
