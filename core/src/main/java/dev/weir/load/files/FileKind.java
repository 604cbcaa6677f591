package dev.weir.load.files;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.project.loads.FileOrigin.Format;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** What a file's name says about its compression and its format. */
record FileKind(String name, Packing packing, String extension) {
  private static final int BUFFER_BYTES = 64 << 10;

  enum Packing {
    NONE,
    GZIP,
    ZSTD
  }

  /** For taking a file's bytes as they are stored. */
  static FileKind stored(SourceFile file) {
    return new FileKind(file.name(), Packing.NONE, "");
  }

  static FileKind of(SourceFile file) {
    String name = file.baseName().toLowerCase(Locale.ROOT);
    Packing packing =
        switch (extension(name)) {
          case "gz", "gzip" -> Packing.GZIP;
          case "zst", "zstd" -> Packing.ZSTD;
          default -> Packing.NONE;
        };
    String inner = packing == Packing.NONE ? name : name.substring(0, name.lastIndexOf('.'));
    return new FileKind(file.name(), packing, extension(inner));
  }

  Format format() {
    return switch (extension) {
      case "parquet", "parq", "pq" -> Format.PARQUET;
      case "tsv", "tab" -> Format.TSV;
      case "json" -> Format.JSON;
      case "jsonl", "ndjson", "jsonlines" -> Format.JSONL;
      case "avro" -> Format.AVRO;
      case "xlsx", "xlsm" -> Format.EXCEL;
      case "orc", "xml", "xls", "xlsb", "ods", "pdf", "zip", "tar", "tgz", "bz2", "xz", "7z" ->
          throw new BadFileException(
              ErrorCode.NOT_SUPPORTED,
              Location.of(name),
              "Files of the kind ." + extension + " are not supported.",
              "Deliver CSV, TSV, JSON, JSON Lines, Parquet, Avro or .xlsx, or narrow 'from.files' to leave this file out.");
      default -> Format.CSV;
    };
  }

  boolean isPacked() {
    return packing != Packing.NONE;
  }

  /** Both streams fail on an archive that ends early or does not match its checksum. */
  InputStream unpacked(InputStream stored) throws IOException {
    return switch (packing) {
      case NONE -> stored;
      case GZIP -> new GZIPInputStream(stored, BUFFER_BYTES);
      case ZSTD -> new ZstdInputStreamNoFinalizer(stored);
    };
  }

  private static String extension(String name) {
    int point = name.lastIndexOf('.');
    return point < 0 ? "" : name.substring(point + 1);
  }
}
