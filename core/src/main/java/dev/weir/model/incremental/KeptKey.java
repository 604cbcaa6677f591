package dev.weir.model.incremental;

import java.util.Optional;

/**
 * What a write has shown of the column that is its whole key.
 *
 * @param version the table's data version after the write
 * @param since a version whose remaining rows share no key with the rows that the write added.
 *     Empty if no two rows at all share one.
 */
public record KeptKey(String column, String version, Optional<String> since) {}
