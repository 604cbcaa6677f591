package dev.weir.lake.disk;

import dev.weir.base.ErrorCode;
import dev.weir.base.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.exceptions.NotFoundException;

/** Tells a failure of the disk as a problem. */
public final class Storage {
  private Storage() {}

  /** Work on files that has a result. */
  @FunctionalInterface
  public interface Access<T> {
    T get() throws IOException;
  }

  /** Work on files that has none. */
  @FunctionalInterface
  public interface Action {
    void run() throws IOException;
  }

  /** Does work on files. The verb and the place say what could not be done, if it fails. */
  public static <T> T get(String verb, Object place, Access<T> access) {
    try {
      return access.get();
    } catch (IOException | UncheckedIOException | NotFoundException failure) {
      Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
      throw Problem.of(ErrorCode.STORAGE_ERROR, "Cannot %s %s.", verb, place)
          .withDetails(List.of(cause.getClass().getSimpleName() + ": " + cause.getMessage()))
          .withHint(
              "Check that the disk has room, that you have permission, and that no file of the"
                  + " lake was deleted or changed by hand.")
          .toException(failure);
    }
  }

  /** As {@link #get}, with no result. */
  public static void run(String verb, Object place, Action action) {
    get(
        verb,
        place,
        () -> {
          action.run();
          return Boolean.TRUE;
        });
  }
}
