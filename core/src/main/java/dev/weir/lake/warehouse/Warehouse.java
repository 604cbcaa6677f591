package dev.weir.lake.warehouse;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import dev.weir.lake.disk.DiskSync;
import dev.weir.lake.disk.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.iceberg.io.FileIO;

/**
 * The folder in which a lake makes its tables, and the way to the files that its metadata names. It
 * connects to nothing until it is used. Thread-safe.
 */
public final class Warehouse implements AutoCloseable {
  private static final Volume DISK = new LocalVolume();

  private final String root;

  private Warehouse(String root) {
    this.root = root;
  }

  /**
   * @param directory what a relative path starts from
   */
  public static Warehouse of(Path directory, String location) {
    return new Warehouse(
        DISK.real(directory.toAbsolutePath().resolve(Locations.path(location)).toString()));
  }

  /** A warehouse in a local folder. */
  public static Warehouse in(Path folder) {
    return of(folder, "");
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

  /** Other engines may have put tables on storage for which this has no credentials. */
  public boolean reaches(String location) {
    return Locations.isLocal(location);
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
              "Storage at '%s://' is not supported.",
              Locations.scheme(location))
          .withHint("The warehouse and every table in it must be on a local disk.")
          .toException();
    }
    return DISK;
  }

  /** Iceberg's access to the files, for reading only. */
  public FileIO io() {
    return new WarehouseIo(this, null);
  }

  /** Whether a file is there. One that this does not reach is taken to be absent. */
  public boolean exists(String file) {
    return reaches(file) && volume(file).exists(file);
  }

  /** Whether two files hold the same. It reads them only as far as they do. */
  public boolean haveSameBytes(String one, String other) throws IOException {
    try (InputStream first = volume(one).input(one).newStream();
        InputStream second = volume(other).input(other).newStream()) {
      return IOUtils.contentEquals(first, second);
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

  /** Returns once some new files, and the entries of some folders, are durable. */
  public void sync(Collection<String> locations) {
    locations.stream().collect(Collectors.groupingBy(this::volume)).forEach(Volume::sync);
  }

  /** Makes the folder if it is on a disk. */
  public void create() {
    directory().ifPresent(DiskSync::createDirectories);
  }

  /** Lets go of its connections. A later use opens new ones. */
  @Override
  public void close() {}

  @Override
  public String toString() {
    return root;
  }
}
