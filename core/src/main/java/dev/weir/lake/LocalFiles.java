package dev.weir.lake;

import java.nio.file.Path;

/** Iceberg's file access on the local disk, without Hadoop. */
public final class LocalFiles {
  private LocalFiles() {}
  /** The file that a location in Iceberg's metadata names. Weir writes plain absolute paths. */
  public static Path path(String location) { throw new UnsupportedOperationException(); }
}
