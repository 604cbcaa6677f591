package dev.weir.lake.alerts;

import dev.weir.base.Alert;
import dev.weir.base.Digest;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Trouble that has been told of, and has not ended.
 *
 * @param id the same whenever the same trouble comes
 * @param scope what it is about, such as a job or a source; its success ends the incident
 * @param nodes the ids of the nodes at fault that have not passed since
 * @param holds whether it waits for a person, so that it is repeated although nothing runs
 * @param told when each channel last heard of it
 */
public record Incident(
    String id,
    String scope,
    List<String> nodes,
    boolean holds,
    Alert alert,
    Instant openedAt,
    Map<String, Instant> told) {
  private static final int ID_LENGTH = 8;

  public Incident {
    nodes = List.copyOf(nodes);
    told = Collections.unmodifiableMap(new TreeMap<>(told));
  }

  /** A new one. {@code signs} are whatever tells it from other trouble in its scope. */
  public static Incident of(String scope, List<String> signs, Alert alert, Instant now) {
    String id = Digest.of(List.of(scope, alert.event().name(), Digest.of(signs)));
    return new Incident(id.substring(0, ID_LENGTH), scope, List.of(), false, alert, now, Map.of());
  }

  public Incident withNodes(List<String> others) {
    return new Incident(id, scope, others, holds, alert, openedAt, told);
  }

  public Incident holding() {
    return new Incident(id, scope, nodes, true, alert, openedAt, told);
  }

  public Incident since(Instant opened, Map<String, Instant> heard) {
    return new Incident(id, scope, nodes, holds, alert, opened, heard);
  }
}
