package dev.weir.jobs;

import dev.weir.base.Location;
import dev.weir.base.Problem;
import dev.weir.base.WeirException;
import java.util.function.Supplier;

/** Gives problems the place of the job that they come from. */
final class Places {
  private Places() {}

  /** Does some work. A problem that has no place of its own gets this one. */
  static <T> T at(Location place, Supplier<T> work) {
    try {
      return work.get();
    } catch (WeirException refused) {
      Problem problem = refused.problem();
      throw problem.location() == null ? problem.at(place).toException(refused) : refused;
    }
  }
}
