package dev.weir.lake.backup;

import dev.weir.base.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;

/**
 * What a backup holds, as its {@code weir-backup.json} has it.
 *
 * @param files by their paths in the backup
 * @param outside the folders of tables that have files outside the warehouse, which are left out
 */
public record Contents(
    int version,
    Instant takenAt,
    long relations,
    SortedMap<String, Checksum> files,
    List<String> outside) {
  static final String FILE = "weir-backup.json";
  static final String CATALOG = "catalog.db";
  static final String WAREHOUSE = "warehouse";
  static final int VERSION = 1;

  /** A file's size and SHA-256. */
  public record Checksum(long bytes, String sha256) {
    /** Copies a stream to its end, and closes neither. */
    static Checksum ofCopy(InputStream from, OutputStream to) throws IOException {
      DigestInputStream digesting = new DigestInputStream(from, Digest.start());
      long bytes = digesting.transferTo(to);
      return new Checksum(bytes, HexFormat.of().formatHex(digesting.getMessageDigest().digest()));
    }
  }

  public long bytes() {
    return files.values().stream().mapToLong(Checksum::bytes).sum();
  }
}
