package dev.weir.load.files;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;

/** A file's content cannot be read as rows at all. The file can be mended or rejected. */
public final class BadFileException extends WeirException {
  private static final long serialVersionUID = 1L;

  public BadFileException(ErrorCode code, Location place, String cause, String hint) {
    this(Problem.of(code, "%s", cause).at(place).withHint(hint));
  }

  public BadFileException(Problem problem) {
    super(problem, null);
  }
}
