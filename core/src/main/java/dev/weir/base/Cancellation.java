package dev.weir.base;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A request to stop, which any thread may make and long work must heed. */
public final class Cancellation {
  private final List<Runnable> actions = new CopyOnWriteArrayList<>();
  private volatile boolean requested;

  public void request() {
    requested = true;
    actions.forEach(Runnable::run);
  }

  public boolean isRequested() {
    return requested;
  }

  /** Runs an action on each later request, on the thread that makes it. */
  public void onRequest(Runnable action) {
    actions.add(action);
  }

  /** Throws a {@link ErrorCode#CANCELLED} problem once a stop has been requested. */
  public void check() {
    if (requested) {
      throw Problem.of(ErrorCode.CANCELLED, "The run was stopped before it published.")
          .toException();
    }
  }
}
