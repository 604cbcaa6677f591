package dev.weir.ops.drill;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a drill of one load has shown.
 *
 * @param delivery the latest, which the faults were put into
 * @param deliveries how many the load had to learn from, that one included
 * @param served the tables at the end of the pipeline
 * @param notInjected the faults that this load's rows give no opening for
 */
public record DrillReport(
    String load,
    String delivery,
    long rows,
    int deliveries,
    List<String> served,
    List<Trial> faults,
    List<Fault> notInjected,
    Price price) {

  /**
   * One fault, with checks off and on.
   *
   * @param injected what was done
   * @param suggestion a check that would catch it; null unless it was missed with checks on
   */
  public record Trial(
      Fault fault,
      String injected,
      Result checksOff,
      Result checksOn,
      @Nullable String suggestion) {}

  /** What became of a fault. */
  public enum Outcome {
    /** Nothing was published. */
    CAUGHT,
    /** It was published, and no served table moved. */
    ABSORBED,
    /** A served table moved. */
    MISSED
  }

  /**
   * One run over a spoilt delivery.
   *
   * @param check the first that held the run, or {@code error}; null unless it was caught
   * @param node where that was
   * @param warnings the checks that only warned
   * @param moved the served tables that differ from those of the clean delivery
   * @param goodRowsBlocked the delivery's sound rows that wait with the spoilt ones
   * @param rowsReprocessed the rows that the held run read, and that a mended one reads again
   */
  public record Result(
      Outcome outcome,
      @Nullable String check,
      @Nullable String node,
      Lag lag,
      List<String> warnings,
      List<Movement> moved,
      long goodRowsBlocked,
      long rowsReprocessed) {}

  /** How many stages a fault passed before it was caught. At the load it is 0. */
  public record Lag(@Nullable Integer stages) {
    static final Lag UNDEFINED = new Lag(null);

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Lag read(Object shown) {
      return shown instanceof Integer stages ? new Lag(stages) : UNDEFINED;
    }

    /** A fault that no check caught has no lag, which must not read as none. */
    @JsonValue
    public Object shown() {
      return stages == null ? "undefined" : stages;
    }
  }

  /**
   * How a served table differs from the right one.
   *
   * @param rows of the right table
   * @param rowsChanged those that are different, gone or in excess
   */
  public record Movement(String table, long rows, long rowsChanged, @Nullable Change largest) {}

  /**
   * A number that has moved.
   *
   * @param where the values of its row's other columns, those that are not numbers
   */
  public record Change(String column, String where, double right, double wrong) {
    public double share() {
      return (wrong - right) / Math.abs(right);
    }
  }

  /**
   * What the checks cost.
   *
   * @param goodRowsBlocked over all faults, as is {@code rowsReprocessed}
   * @param millisecondsOff a build of the clean delivery without checks
   * @param replayed how many past deliveries were taken through again
   * @param falseHolds by delivery, the check that held one that nobody had had to approve
   */
  public record Price(
      long goodRowsBlocked,
      long rowsReprocessed,
      long millisecondsOff,
      long millisecondsOn,
      long millisecondsAdded,
      int replayed,
      Map<String, String> falseHolds) {}
}
