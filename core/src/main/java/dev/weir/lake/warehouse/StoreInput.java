package dev.weir.lake.warehouse;

import dev.weir.lake.store.Store;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;

/** An object of any size. A data file comes from the cache if it is there, and is not put there. */
record StoreInput(Store store, String location) implements InputFile {
  @Override
  public long getLength() {
    return store
        .size(key())
        .orElseThrow(() -> new NotFoundException("%s does not exist.", location));
  }

  @Override
  public SeekableInputStream newStream() {
    Optional<Path> copy = store.cached(key()).filter(unused -> location.endsWith(".parquet"));
    try {
      return copy.isPresent()
          ? org.apache.iceberg.Files.localInput(copy.get().toFile()).newStream()
          : store.open(key());
    } catch (NotFoundException evicted) {
      return store.open(key());
    }
  }

  @Override
  public boolean exists() {
    return store.size(key()).isPresent();
  }

  private String key() {
    return Locations.key(location);
  }
}
