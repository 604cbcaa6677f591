package dev.weir.engine.lineage;

/** Whether a column has the same values each time that its query runs over the same rows. */
public enum Steadiness {
  STEADY,
  /** It depends on the order in which the rows come, as a list with no ORDER BY does. */
  BY_ARRIVAL,
  /** It depends on the clock or on chance. */
  VARYING;

  public Steadiness and(Steadiness other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
