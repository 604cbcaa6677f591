package dev.weir.lake.warehouse;

import dev.weir.base.Cancellation;
import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.disk.DiskSync;
import dev.weir.lake.disk.Storage;
import dev.weir.lake.store.Store;
import dev.weir.lake.store.StoreSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.iceberg.io.FileIO;
import org.jspecify.annotations.Nullable;

/**
 * The folder in which a lake makes its tables, and the way to the files that its metadata names. It
 * connects to nothing until it is used. Thread-safe.
 */
public final class Warehouse implements AutoCloseable {
  private static final Volume DISK = new LocalVolume();

  private final String root;
  private final @Nullable StoreSettings store;
  private @Nullable StoreVolume remote;

  private Warehouse(String root, @Nullable StoreSettings store) {
    this.root = root;
    this.store = store;
  }

  /**
   * @param directory what a relative path starts from
   * @param store the object store that it reaches besides the disk, which its folder may be in
   */
  public static Warehouse of(Path directory, String location, @Nullable StoreSettings store) {
    return new Warehouse(
        store != null && !Locations.isLocal(location)
            ? Locations.plain(location)
            : DISK.real(directory.toAbsolutePath().resolve(Locations.path(location)).toString()),
        store);
  }

  /** A warehouse in a local folder. */
  public static Warehouse in(Path folder) {
    return of(folder, "", null);
  }

  /** Its folder, with no links in it and no slash at its end. */
  public String root() {
    return root;
  }

  /** Its folder, unless it is in an object store. */
  public Optional<Path> directory() {
    return Optional.of(root).filter(Locations::isLocal).map(Path::of);
  }

  /** The location of something in the warehouse. */
  public String resolve(String relative) {
    return root + "/" + relative;
  }

  /** Whether a location, as a catalog has recorded it, is this warehouse's folder. */
  public boolean isAt(String location) {
    return reaches(location) && volume(location).real(location).equals(root);
  }

  /** Whether a location lies below its folder. */
  public boolean holds(String location) {
    return reaches(location) && Locations.below(root, volume(location).real(location)).isPresent();
  }

  /** Other engines may have put tables on storage for which this has no credentials. */
  public boolean reaches(String location) {
    return Locations.isLocal(location)
        || (store != null
            && Locations.authority(location).equals(Locations.authority(store.url()))
            && family(location).equals(family(store.url())));
  }

  /** Engines write s3 or s3a, and abfs or abfss, for the same store. */
  private static String family(String location) {
    return Locations.scheme(location).replaceFirst("(?<=^s3)[an]$|(?<=^abfs)s$", "");
  }

  /** The storage of the warehouse's own folder. */
  public Volume volume() {
    return volume(root);
  }

  /** The storage of a location. One that this does not reach is refused. */
  public Volume volume(String location) {
    if (!reaches(location)) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "Cannot reach %s://%s.",
              Locations.scheme(location),
              Locations.authority(location))
          .withHint(
              "A table must be on a local disk, or in the warehouse's own bucket or container.")
          .toException();
    }
    return Locations.isLocal(location) ? DISK : remote();
  }

  /** The object store that it reaches, if any. */
  public Optional<Store> store() {
    return store == null ? Optional.empty() : Optional.of(remote().store());
  }

  /**
   * The properties of an Iceberg catalog by which another engine reaches the files. They hold
   * credentials only if weir.yml names them, and are empty for a disk.
   */
  public Map<String, String> ioProperties() {
    return store().map(Store::ioProperties).orElse(Map.of());
  }

  /** From now on, transfers and the pauses between tries end on a request to stop. */
  public void heed(Cancellation cancellation) {
    store().ifPresent(used -> used.heed(cancellation));
  }

  private synchronized StoreVolume remote() {
    if (remote == null) {
      remote = new StoreVolume(Objects.requireNonNull(store).url(), new Store(store));
    }
    return remote;
  }

  /** Iceberg's access to the files, for reading only. */
  public FileIO io() {
    return new WarehouseIo(this, null);
  }

  /** Whether a file is there. One that this does not reach is taken to be absent. */
  public boolean exists(String file) {
    return reaches(file) && volume(file).exists(file);
  }

  /** Whether two files hold the same, and the first is there and not only in a cache. */
  public boolean haveSameBytes(String one, String other) throws IOException {
    try (InputStream first = volume(one).input(one).newStream();
        InputStream second = volume(other).input(other).newStream()) {
      return exists(one) && IOUtils.contentEquals(first, second);
    }
  }

  /** Copies a file, whole or not at all. The copy is durable only after {@link #sync}. */
  public void copy(String from, String to) {
    Volume target = volume(to);
    Path draft =
        target
            .directoryFor(Locations.parent(to).orElseThrow())
            .resolve("draft-" + Locations.name(to));
    Storage.run(
        "copy",
        from,
        () -> {
          try (InputStream bytes = volume(from).input(from).newStream()) {
            Files.copy(bytes, draft, StandardCopyOption.REPLACE_EXISTING);
          }
        });
    target.place(Map.of(draft, to));
  }

  /**
   * Returns once some new files, and the entries of some folders, are durable, and every other
   * upload has ended.
   */
  public void sync(Collection<String> locations) {
    store().ifPresent(used -> used.sync(List.of()));
    locations.stream().collect(Collectors.groupingBy(this::volume)).forEach(Volume::sync);
  }

  /** Makes the folder if it is on a disk, and else begins to sign in. */
  public void create() {
    directory().ifPresentOrElse(DiskSync::createDirectories, () -> remote().store().prepare());
  }

  /** Lets go of its connections. A later use opens new ones. */
  @Override
  public synchronized void close() {
    StoreVolume open = remote;
    remote = null;
    if (open != null) {
      open.store().close();
    }
  }

  @Override
  public String toString() {
    return root;
  }
}
