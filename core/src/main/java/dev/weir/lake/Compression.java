package dev.weir.lake;

import java.util.Locale;

/** How new Parquet files are compressed. */
public enum Compression {
  SNAPPY,
  ZSTD;

  /** The name that Iceberg and DuckDB both know the codec by. */
  public String codec() {
    return name().toLowerCase(Locale.ROOT);
  }
}
