package dev.weir.load.files;

import dev.weir.load.files.SourceFile.Stamp;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a load remembers about its files. It is stored as JSON.
 *
 * @param loaded the last delivery under each name, whether or not the file is still there
 * @param superseded by digest, the name of each earlier delivery whose rows have stayed
 * @param rejected by name, so that a rejected file is not read again to be recognised
 */
public record FileMemory(
    SortedMap<String, Loaded> loaded,
    SortedMap<String, String> superseded,
    SortedMap<String, Rejected> rejected) {
  public static FileMemory empty() {
    return new FileMemory(new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
  }

  /** Whether no delivery has come after one, in a later run or under a later name. */
  public boolean isLast(String sourceFile, Instant loadedAt) {
    return loaded.values().stream()
        .allMatch(
            other -> {
              int byTime = other.loadedAt().truncatedTo(ChronoUnit.MICROS).compareTo(loadedAt);
              return byTime < 0 || (byTime == 0 && other.sourceFile().compareTo(sourceFile) <= 0);
            });
  }

  /**
   * One delivery. Its rows are those with this {@code _source_file} and {@code _loaded_at}.
   *
   * @param sourceFile the name that the file had when it was loaded
   */
  public record Loaded(Stamp stamp, String digest, String sourceFile, Instant loadedAt) {
    Loaded with(Stamp now) {
      return new Loaded(now, digest, sourceFile, loadedAt);
    }
  }

  /** A file that was passed over. */
  public record Rejected(Stamp stamp, String digest) {}
}
