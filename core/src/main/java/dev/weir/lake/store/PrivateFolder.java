package dev.weir.lake.store;

import dev.weir.base.WorkFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A folder of one command's files, which only its user can enter. It is made when first asked for.
 * Thread-safe.
 */
final class PrivateFolder implements AutoCloseable {
  static final Set<PosixFilePermission> OWNER_ONLY =
      Set.copyOf(PosixFilePermissions.fromString("rw-------"));

  private final Path path;
  private @Nullable WorkFolder claimed;
  private long files;

  PrivateFolder(Path parent) {
    this.path = WorkFolder.newPathIn(parent);
  }

  static Path make(Path folder) throws IOException {
    return Files.setPosixFilePermissions(
        Files.createDirectories(folder), PosixFilePermissions.fromString("rwx------"));
  }

  static Path makeFile(Path file) throws IOException {
    return Files.createFile(file, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
  }

  /** Where it is, or will be. */
  Path path() {
    return path;
  }

  synchronized Path claim() throws IOException {
    if (claimed == null) {
      WorkFolder.sweep(Objects.requireNonNull(path.getParent()));
      claimed = WorkFolder.claim(make(path));
    }
    return path;
  }

  /** A name that no file in it has had. */
  synchronized Path newName() throws IOException {
    return claim().resolve("file-" + files++);
  }

  @Override
  public synchronized void close() throws IOException {
    if (claimed != null) {
      claimed.close();
    }
  }
}
