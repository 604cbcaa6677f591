package dev.weir.ops.drill;

import java.time.Instant;

/** A stored report of a drill. */
public record PastDrill(Instant time, String user, DrillReport report) {}
