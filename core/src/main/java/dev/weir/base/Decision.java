package dev.weir.base;

import java.time.Instant;
import java.util.Map;

/**
 * A person's answer to a held delivery. It covers that content only.
 *
 * @param node the name of the load
 * @param check for an approval, the one check whose finding it accepts
 * @param renames for an approval of changed columns, each old name with its new one
 * @param run the held run whose finding was answered
 */
public record Decision(
    Verdict verdict,
    String node,
    String check,
    Finding.Delivery delivery,
    Map<String, String> renames,
    String run,
    String user,
    Instant decidedAt,
    String reason) {
  public Decision {
    renames = Map.copyOf(renames);
  }

  /** Whether the delivery goes in or is passed over. */
  public enum Verdict {
    APPROVED,
    /** It goes in, and the guard that held it learns nothing from it. */
    APPROVED_ONCE,
    REJECTED,
    /** An earlier rejection no longer stands. */
    WITHDRAWN
  }
}
