package dev.weir.server.console.view;

import dev.weir.base.Problem;
import dev.weir.server.access.Caller;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds every page.
 *
 * @param address by which the page fetches itself again
 * @param caller null for a page on disk
 * @param brokenEdit what is wrong with the project's files, while an earlier version stands in. It
 *     may quote a password, so only operators read it.
 */
public record Frame(
    Links links,
    String project,
    String target,
    Instant now,
    String address,
    @Nullable Caller caller,
    @Nullable Problem brokenEdit) {

  public boolean isServed() {
    return caller != null;
  }

  public boolean mayAct() {
    return caller != null && caller.isOperator();
  }

  /** A page on disk is read later, so it cannot say how long ago anything was. */
  public String when(Instant time) {
    return isServed() ? Show.relative(time, now) : Show.minute(time) + " UTC";
  }
}
