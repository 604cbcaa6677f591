package dev.weir.ops.drill;

import dev.weir.base.Json;
import dev.weir.lake.Lake;
import java.time.Instant;
import java.util.List;

/** A stored report of a drill. */
public record PastDrill(Instant time, String user, DrillReport report) {

  /** Those that a lake keeps, newest first. */
  public static List<PastDrill> list(Lake lake) {
    return lake.drills().list().stream()
        .map(
            entry ->
                new PastDrill(
                    entry.time(), entry.user(), Json.read(entry.report(), DrillReport.class)))
        .toList();
  }
}
