package dev.weir.load.files;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;

/**
 * A file as it was when it was listed.
 *
 * @param name the path as it is shown: relative to the project where the file lies inside it
 */
public record SourceFile(Path path, String name, Stamp stamp) {
  /** What tells, without reading a file, that it has not been touched. */
  public record Stamp(long size, long modifiedNanos) {
    static Stamp of(BasicFileAttributes attributes) {
      return new Stamp(attributes.size(), attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
    }
  }

  public static SourceFile of(Path path, Path projectDirectory) {
    Path project = projectDirectory.toAbsolutePath().normalize();
    Path file = project.resolve(path).normalize();
    String name = (file.startsWith(project) ? project.relativize(file) : file).toString();
    return new SourceFile(file, name, stamp(file, name));
  }

  /** Refuses to go on if the file is no longer as it was listed. */
  public void requireUntouched() {
    if (!stamp.equals(stamp(path, name))) {
      throw Problem.of(ErrorCode.UNREADABLE_FILE, "The file changed while it was being read.")
          .at(Location.of(name))
          .withHint("Run again once it is complete. Nothing of it was loaded.")
          .toException();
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

  private static Stamp stamp(Path path, String name) {
    try {
      return Stamp.of(Files.readAttributes(path, BasicFileAttributes.class));
    } catch (IOException failure) {
      throw cannotRead(name, failure);
    }
  }
}
