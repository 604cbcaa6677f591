package dev.weir.project.refusal;

import dev.weir.base.ErrorCode;
import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;

/** The refusal of a name that is defined twice. */
public final class Duplicates {
  private Duplicates() {}

  /** Names both places of something that can start a sentence, such as "The macro 'x'". */
  public static WeirException of(String what, Location place, Location earlier) {
    return Problem.of(ErrorCode.DUPLICATE_NAME, "%s is also defined at %s.", what, earlier)
        .at(place)
        .withHint("Give one of them another name, or remove it.")
        .toException();
  }
}
