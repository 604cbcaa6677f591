package dev.weir.load.files;

import dev.weir.base.ErrorCode;
import dev.weir.base.Folders;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Short-lived files that only their owner can read. It is thread-safe.
 *
 * <p>They lie in a folder with a locked file. The lock ends with its process, which is how {@link
 * #sweep} tells what a killed run has left.
 */
public final class Scratch implements AutoCloseable {
  private static final String PREFIX = "load-";
  private static final String LOCK = "lock";

  /** To close any channel of a file gives up its process's lock, so these are never tried. */
  private static final String OWN_PREFIX =
      PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-";

  private final Path directory;
  private @Nullable Claim claim;

  private record Claim(Path folder, FileChannel lock) {}

  /** The directory is made when the first file is. */
  public Scratch(Path directory) {
    this.directory = directory;
  }

  /** Deletes the files of processes that have ended. */
  public static void sweep(Path directory) {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(directory, PREFIX + "*")) {
      for (Path folder : folders) {
        if (!folder.getFileName().toString().startsWith(OWN_PREFIX)) {
          deleteIfAbandoned(folder);
        }
      }
    } catch (IOException nothingToSweep) {
      // A directory that cannot be used is reported when a file is needed in it.
    }
  }

  /** Threads take turns, since a process cannot try one lock twice at a time. */
  private static synchronized void deleteIfAbandoned(Path folder) {
    try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
      if (lock.size() > 0 && lock.tryLock() != null) {
        Folders.delete(folder);
      }
    } catch (IOException goneOrAnotherUsers) {
      // The load does not depend on it.
    }
  }

  public synchronized Path newFile() {
    try {
      if (claim == null) {
        Path folder = Files.createTempDirectory(Files.createDirectories(directory), OWN_PREFIX);
        FileChannel lock =
            FileChannel.open(
                folder.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        claim = new Claim(folder, lock);
        // The byte says that the lock has been taken.
        lock.lock();
        lock.write(ByteBuffer.allocate(1));
      }
      return Files.createTempFile(claim.folder(), "", ".tmp");
    } catch (IOException failure) {
      throw cannotWrite(failure);
    }
  }

  public WeirException cannotWrite(IOException failure) {
    return Problem.of(ErrorCode.STORAGE_ERROR, "A working copy cannot be kept here (%s).", failure)
        .at(Location.of(directory.toString()))
        .withHint("See that the disk has room and that the folder can be written.")
        .toException(failure);
  }

  /** Deletes the files. */
  @Override
  public synchronized void close() {
    Claim held = claim;
    claim = null;
    if (held != null) {
      try (FileChannel ignored = held.lock()) {
        Folders.delete(held.folder());
      } catch (IOException failure) {
        throw cannotWrite(failure);
      }
    }
  }
}
