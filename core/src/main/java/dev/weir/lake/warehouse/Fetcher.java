package dev.weir.lake.warehouse;

import dev.weir.lake.store.LocalCopies;
import dev.weir.lake.store.Store;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;

/** Brings data and delete files onto this machine, for an engine that reads only from a disk. */
public final class Fetcher {
  private final Warehouse warehouse;

  public Fetcher(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  /** Whether some files can be read with no download, as far as can be told now. */
  public boolean hasAll(List<? extends ContentFile<?>> files) {
    return remote(files)
        .allMatch(
            file -> store(file.location()).cached(Locations.key(file.location())).isPresent());
  }

  /** All of some files at once, through the cache. Empty if it has no room for that. */
  public Optional<LocalCopies> hold(List<? extends ContentFile<?>> files) {
    List<? extends ContentFile<?>> remote = remote(files).toList();
    if (remote.isEmpty()) {
      return Optional.of(LocalCopies.NONE);
    }
    Map<String, Long> sizes = new LinkedHashMap<>();
    remote.forEach(file -> sizes.put(Locations.key(file.location()), file.fileSizeInBytes()));
    return store(remote.get(0).location())
        .hold(sizes)
        .map(
            links -> {
              Map<String, Path> paths = new HashMap<>();
              remote.forEach(
                  file -> paths.put(file.location(), links.get(Locations.key(file.location()))));
              return new LocalCopies(paths);
            });
  }

  /** A few files for one use, whether or not the cache has room. */
  public LocalCopies pass(List<? extends ContentFile<?>> files) {
    Map<String, Path> paths = new HashMap<>();
    try {
      remote(files)
          .forEach(
              file ->
                  paths.computeIfAbsent(
                      file.location(),
                      location ->
                          store(location).pass(Locations.key(location), file.fileSizeInBytes())));
      return new LocalCopies(paths);
    } catch (RuntimeException failure) {
      new LocalCopies(paths).close();
      throw failure;
    }
  }

  private Stream<? extends ContentFile<?>> remote(List<? extends ContentFile<?>> files) {
    // Asking for the volume refuses a file on storage that the warehouse does not reach.
    return files.stream().filter(file -> warehouse.volume(file.location()) instanceof StoreVolume);
  }

  private Store store(String location) {
    return ((StoreVolume) warehouse.volume(location)).store();
  }
}
