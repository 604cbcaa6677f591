package dev.weir.benchmark;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** Packs generated files at level 1, since the usual level takes longer than loading them. */
public final class Gzip {
  private Gzip() {}

  public static void pack(Path plain, Path target) throws IOException {
    GzipParameters quick = new GzipParameters();
    quick.setCompressionLevel(Deflater.BEST_SPEED);
    quick.setBufferSize(1 << 16);
    try (OutputStream packed =
        new GzipCompressorOutputStream(Files.newOutputStream(target), quick)) {
      Files.copy(plain, packed);
    }
  }
}
