package dev.weir.engine.lineage;

/** What one column does for another, or for the rows of a result. The closest tie comes first. */
public enum Influence {
  /** Its value is handed on as it is. */
  COPIED,
  /** One of its values may be handed on as it is: by coalesce, a branch of a case, or lag. */
  CHOSEN,
  /** An aggregate gives one of its values as it is, as max and any_value do. */
  PICKED,
  /** Its value is handed on in another type. */
  CAST,
  TRANSFORMED,
  AGGREGATED,
  /** Only the number of its values is handed on. */
  COUNTED,
  /** It decides which value is taken, as the condition of a case does. */
  CONDITION,
  /** It partitions or orders a window. */
  WINDOW,
  FILTER,
  JOIN,
  GROUP,
  SORT;

  /** Whether the result holds the very values of the column. */
  public boolean isUnchanged() {
    return compareTo(PICKED) <= 0;
  }

  /** Whether the result is made of the column's values, and so may give them away. */
  public boolean carriesValue() {
    return compareTo(AGGREGATED) <= 0;
  }

  /** Whether the result sums up the column's values in several rows. */
  public boolean isAggregate() {
    return this == PICKED || this == AGGREGATED || this == COUNTED;
  }

  /** Whether the result is computed from the column, which does not merely steer it. */
  public boolean isDirect() {
    return compareTo(COUNTED) <= 0;
  }

  /** The influence of a column on a third, when what it has made has another on that. */
  public Influence then(Influence next) {
    if (!isDirect() || !next.isDirect()) {
      return next.isDirect() ? this : next;
    }
    Influence looser = compareTo(next) > 0 ? this : next;
    boolean changesPick =
        (this == PICKED || next == PICKED) && (looser == CAST || looser == TRANSFORMED);
    return changesPick ? AGGREGATED : looser;
  }
}
