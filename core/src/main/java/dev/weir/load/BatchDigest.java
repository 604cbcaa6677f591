package dev.weir.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.base.Digest;
import dev.weir.base.Finding.Delivery;
import dev.weir.load.source.Batch;
import dev.weir.load.source.Effect;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The digest of a feed's batch. A source goes on growing while a run is held, so the digest keeps
 * the batch's end: a later run cuts there again, and the decision about it still applies.
 *
 * @param start a digest of the position that the batch follows
 * @param columns a digest of the fields' names and types
 * @param content a digest of the rows
 */
record BatchDigest(String start, String columns, String content, String until) {
  private static final String WHOLE = "whole";

  static BatchDigest of(@Nullable String from, Batch batch, String content) {
    return new BatchDigest(
        batch.effects(Effect.Whole.class).isEmpty() ? startOf(from) : WHOLE,
        Digest.of(batch.fields().stream().map(field -> field.name() + " " + field.type()).toList()),
        content,
        batch.position());
  }

  /** Empty for the digest of a file. */
  static Optional<BatchDigest> of(Delivery delivery) {
    String[] parts = delivery.digest().split("\\.", -1);
    if (parts.length != 4) {
      return Optional.empty();
    }
    String until = new String(Base64.getUrlDecoder().decode(parts[3]), UTF_8);
    return Optional.of(new BatchDigest(parts[0], parts[1], parts[2], until));
  }

  static String startOf(@Nullable String from) {
    return Digest.of(from == null ? List.of() : List.of(from));
  }

  boolean isWhole() {
    return start.equals(WHOLE);
  }

  String text() {
    return String.join(
        ".", start, columns, content, Base64.getUrlEncoder().encodeToString(until.getBytes(UTF_8)));
  }
}
