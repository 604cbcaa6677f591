package dev.weir.lake.store;

import dev.weir.base.WorkFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Keeps a cache within its bound, by evicting what was used longest ago. Its caller holds the
 * cache's lock.
 *
 * @param usage holds a number that is never less than the bytes of the files, so that they need to
 *     be listed only when it reaches the bound
 * @param holds the folders of the links by which readers hold files
 */
record CacheRoom(Path usage, Path files, Path holds, long bound) {
  private static final long BLOCK = 4096;

  /** Eviction frees this part of the bound besides, so that it is seldom needed. */
  private static final int SLACK = 10;

  private record Copy(Path path, long bytes, FileTime used, boolean isHeld) {}

  /** Counts in some new files. False if they do not fit beside those that readers hold. */
  boolean take(Collection<Long> sizes) throws IOException {
    long wanted = sizes.stream().mapToLong(CacheRoom::onDisk).sum();
    if (wanted > bound) {
      return false;
    }
    long used = noted();
    if (used > bound - wanted) {
      used = evict(bound - wanted);
    }
    boolean fits = used <= bound - wanted;
    note(fits ? used + wanted : used);
    return fits;
  }

  long measure() throws IOException {
    return copies().stream().mapToLong(Copy::bytes).sum();
  }

  /** Deletes every file, and gives their number. */
  int empty() throws IOException {
    List<Copy> copies = copies();
    for (Copy copy : copies) {
      Files.delete(copy.path());
    }
    note(0);
    return copies.size();
  }

  /** Gives the bytes that are left. Nothing goes if the goal cannot be reached. */
  private long evict(long goal) throws IOException {
    List<Copy> copies = copies();
    long used = copies.stream().mapToLong(Copy::bytes).sum();
    if (used <= goal || copies.stream().filter(Copy::isHeld).mapToLong(Copy::bytes).sum() > goal) {
      return used;
    }
    copies.sort(Comparator.comparing(Copy::used));
    for (Copy copy : copies) {
      if (!copy.isHeld() && used > goal - bound / SLACK) {
        Files.delete(copy.path());
        used -= copy.bytes();
      }
    }
    return used;
  }

  private List<Copy> copies() throws IOException {
    WorkFolder.sweep(holds);
    List<Copy> copies = new ArrayList<>();
    try (Stream<Path> paths = Files.list(files)) {
      for (Path path : paths.toList()) {
        Map<String, Object> facts = Files.readAttributes(path, "unix:size,lastModifiedTime,nlink");
        copies.add(
            new Copy(
                path,
                onDisk((Long) Objects.requireNonNull(facts.get("size"))),
                (FileTime) Objects.requireNonNull(facts.get("lastModifiedTime")),
                !Integer.valueOf(1).equals(facts.get("nlink"))));
      }
    }
    return copies;
  }

  /** Without a number, as after a kill while it was written, the files are measured. */
  private long noted() throws IOException {
    String text = Files.exists(usage) ? Files.readString(usage) : "";
    return NumberUtils.toLong(text, Long.MAX_VALUE);
  }

  private void note(long bytes) throws IOException {
    Files.writeString(usage, Long.toString(bytes));
  }

  private static long onDisk(long bytes) {
    return (bytes + BLOCK - 1) / BLOCK * BLOCK;
  }
}
