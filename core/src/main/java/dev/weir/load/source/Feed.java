package dev.weir.load.source;

import dev.weir.project.loads.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source that is read from a position on. A position is a text that only the feed understands. It
 * is published and rolled back with the rows, so a feed keeps nothing anywhere else, and never
 * changes its source. It holds no secret.
 *
 * <p>A method throws {@link TransientFault} for what may pass, and is then called again. Secrets
 * are masked in whatever it throws or reports.
 */
public interface Feed extends Origin {
  /** Connects. After a transient fault the reader is closed and another is opened. */
  FeedReader open(FeedContext context);

  /**
   * Says in a few words each what a run would read, without reading it.
   *
   * @param position null before the first load
   * @return nothing only if it is certain that nothing is due
   */
  List<String> pending(@Nullable String position, Access access);

  /**
   * Whether {@link #pending} gives something only if something is due, so that it can be watched.
   */
  default boolean knowsWhatIsDue() {
    return true;
  }
}
