package dev.weir.lake.warehouse;

import java.time.Instant;

/** A file or a folder, as a listing gives it. */
public record StoredFile(String location, boolean isFolder, long bytes, Instant modified) {}
