package dev.weir.load.files;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was when it was listed.
 *
 * @param name as it is shown: a URL, or a path that is relative to the project if it lies inside
 */
public record SourceFile(Place place, String name, Stamp stamp) {
  private static final long FREE_BYTES = 1L << 30;
  private static final long MAX_RATIO = 500;

  /**
   * What tells, without reading a file, that it has not been touched.
   *
   * @param version a store's tag for the content; null for a file on this machine
   */
  public record Stamp(long size, long modifiedNanos, @Nullable String version) {
    static Stamp of(BasicFileAttributes attributes) {
      return new Stamp(
          attributes.size(), attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS), null);
    }

    Instant modified() {
      return Instant.EPOCH.plusNanos(modifiedNanos);
    }

    boolean hasContentOf(Stamp other) {
      return version != null && version.equals(other.version) && size == other.size;
    }
  }

  public static SourceFile of(Path path, Path projectDirectory) {
    Path project = projectDirectory.toAbsolutePath().normalize();
    Path file = project.resolve(path).normalize();
    String name = (file.startsWith(project) ? project.relativize(file) : file).toString();
    return new SourceFile(new Place.Local(file), name, stamp(file, name));
  }

  /** The last part of the name. */
  public String baseName() {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  String folder() {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  boolean isLocal() {
    return place instanceof Place.Local;
  }

  /** Refuses to go on if the file is no longer as it was listed. */
  public void requireUntouched() {
    if (!place.holds(this)) {
      throw changed();
    }
  }

  public WeirException changed() {
    return Problem.of(ErrorCode.UNREADABLE_FILE, "The file changed while it was being read.")
        .at(Location.of(name))
        .withHint("Run again once it is complete. Nothing of it was loaded.")
        .toException();
  }

  /** Refuses a file that unpacks to so many bytes, if that is out of all proportion. */
  public void requireModest(long unpacked) {
    if (unpacked > FREE_BYTES && unpacked / MAX_RATIO > stamp.size()) {
      throw new BadFileException(
          ErrorCode.LIMIT_EXCEEDED,
          Location.of(name),
          "The archive unpacks to over 1 GiB and over " + MAX_RATIO + " times its size.",
          "If it is genuine, deliver it unpacked.");
    }
  }

  /** A fault of the machine rather than of the file's content. */
  public WeirException cannotRead(IOException failure) {
    return cannotRead(name, failure);
  }

  static WeirException cannotRead(String name, Exception failure) {
    return Problem.of(ErrorCode.UNREADABLE_FILE, "This cannot be read (%s).", failure)
        .at(Location.of(name))
        .toException(failure);
  }

  static Stamp stamp(Path path, String name) {
    try {
      return Stamp.of(Files.readAttributes(path, BasicFileAttributes.class));
    } catch (IOException failure) {
      throw cannotRead(name, failure);
    }
  }
}
