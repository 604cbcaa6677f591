package dev.weir.base;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a check found. Tests, rules, contracts, freshness and guards all report in this form.
 *
 * @param node the name of the node that the finding is about
 * @param check the name of the test, or the kind of check
 * @param query SQL that lists every offending row when it is run over the run's staged tables
 * @param delivery the delivery at fault, if the user may approve or reject it
 * @param hint the ways on
 * @param history for a guard, the measure in which the delivery stands out from the earlier ones
 * @param reads the relations that the check's step read; null if any was personal or is not known
 */
public record Finding(
    String node,
    String check,
    Severity severity,
    String message,
    Rows examples,
    @Nullable String query,
    @Nullable Delivery delivery,
    @Nullable String hint,
    @Nullable Series history,
    @Nullable List<RelationName> reads) {
  /** How many offending rows a check shows. */
  public static final int EXAMPLES = 5;

  /** Begins a {@link #query} in Spark's dialect. */
  public static final String SPARK_QUERY = "-- Spark SQL\n";

  /** A finding without a history. */
  public Finding(
      String node,
      String check,
      Severity severity,
      String message,
      Rows examples,
      @Nullable String query,
      @Nullable Delivery delivery,
      @Nullable String hint) {
    this(node, check, severity, message, examples, query, delivery, hint, null, null);
  }

  /** A finding that shows no rows, and names no delivery. */
  public static Finding of(
      String node, String check, Severity severity, String message, @Nullable String hint) {
    return new Finding(node, check, severity, message, Rows.NONE, null, null, hint);
  }

  /** Whether a finding stops the run from publishing. */
  public enum Severity {
    HOLD,
    WARN
  }

  /**
   * One file, as it was when it was checked. A decision about it lapses when its content changes.
   *
   * @param name the path as it is shown: relative to the project where the file lies inside it
   * @param digest identifies the content
   */
  public record Delivery(String name, String digest) {}

  /** The same finding, as one that holds the run. */
  public Finding holding() {
    return new Finding(
        node, check, Severity.HOLD, message, examples, query, delivery, hint, history, reads);
  }

  /** The same finding, as one that a step on an engine has made. */
  public Finding madeOn(EngineKind engine) {
    return query == null || engine == EngineKind.DUCKDB
        ? this
        : new Finding(
            node,
            check,
            severity,
            message,
            examples,
            SPARK_QUERY + query,
            delivery,
            hint,
            history,
            reads);
  }

  public Finding withMessage(String other) {
    return new Finding(
        node, check, severity, other, examples, query, delivery, hint, history, reads);
  }

  public Finding withExamples(Rows others) {
    return new Finding(
        node, check, severity, message, others, query, delivery, hint, history, reads);
  }

  public Finding withHistory(@Nullable Series series) {
    return new Finding(
        node, check, severity, message, examples, query, delivery, hint, series, reads);
  }

  public Finding withReads(@Nullable List<RelationName> relations) {
    return new Finding(
        node, check, severity, message, examples, query, delivery, hint, history, relations);
  }

  public boolean holds() {
    return severity == Severity.HOLD;
  }
}
