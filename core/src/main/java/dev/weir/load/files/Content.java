package dev.weir.load.files;

import dev.weir.project.loads.FileOrigin.Format;
import java.nio.file.Path;

/**
 * A file that is ready to be parsed.
 *
 * @param path the file itself, or a local copy that is unpacked and, if it is text, in UTF-8
 * @param digest of the unpacked bytes, so packing a file anew does not change it
 * @param lines of a text, up to the last one that is not empty
 * @param regular false if it is no text, has a CR with no LF after it, or has only spaces between
 *     two quotes
 */
public record Content(
    SourceFile file, Format format, Path path, String digest, long lines, boolean regular) {
  /** A file that a cluster has read. Its path leads nowhere, since its bytes never come here. */
  public static Content onCluster(SourceFile file, Format format, String digest) {
    return new Content(file, format, Path.of(""), digest, 0, false);
  }

  /** Refuses to go on if the file has changed. A download was checked when it ended. */
  public void requireUntouched() {
    if (file.isLocal()) {
      file.requireUntouched();
    }
  }
}
