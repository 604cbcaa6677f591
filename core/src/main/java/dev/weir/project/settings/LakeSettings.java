package dev.weir.project.settings;

/**
 * Where the lake is, from weir.yml or by default.
 *
 * @param catalog a URL, which may hold a password. In {@code jdbc:sqlite:} the path is absolute
 * @param warehouse an absolute path, or a URL such as {@code s3://acme/lake}
 */
public record LakeSettings(String catalog, String warehouse, Compression compression) {
  /** The codec of new data files. */
  public enum Compression {
    SNAPPY,
    ZSTD
  }

  /** Leaves the catalog out. */
  @Override
  public String toString() {
    return warehouse;
  }
}
