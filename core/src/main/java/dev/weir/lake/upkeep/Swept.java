package dev.weir.lake.upkeep;

import dev.weir.base.Problem;
import java.util.List;

/**
 * What a sweep did.
 *
 * @param inUse files that nothing names, but that a command which is still running may need
 * @param recent files that nothing names, but that another engine may be about to commit
 * @param problems why some folders were left as they are
 */
public record Swept(long files, long bytes, long inUse, long recent, List<Problem> problems) {
  public Swept {
    problems = List.copyOf(problems);
  }

  Swept after(Swept earlier) {
    return new Swept(files + earlier.files, bytes + earlier.bytes, inUse, recent, problems);
  }
}
