package dev.weir.lake.iceberg;

import org.jspecify.annotations.Nullable;

/**
 * What a lake commit records of a relation's metadata, so that planning need not parse the file.
 *
 * @param rows null for a view, and where only a scan could tell
 */
public record Summary(
    String uuid,
    @Nullable Long snapshotId,
    int schemaId,
    String dataVersion,
    @Nullable Long rows) {}
