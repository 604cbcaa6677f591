package dev.weir.load;

import dev.weir.base.Finding.Delivery;
import dev.weir.base.Problem;
import dev.weir.load.read.FieldMap;
import dev.weir.load.settle.Bookkeeping;
import dev.weir.load.settle.Settlement;
import dev.weir.load.typing.Conventions;
import dev.weir.project.loads.Tolerance;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of a load's run that depends on its kind of source. */
interface Intake {
  /**
   * A delivery whose rows were let into the raw table.
   *
   * @param number its place among the run's arrivals
   * @param slots those of its columns; none if it is empty
   */
  record Arrival(int number, Delivery delivery, List<Integer> slots) {}

  /** Conditions for the stored rows, and the quarantined ones, that give way. Null if none do. */
  record Displaced(@Nullable String rows, @Nullable String quarantined) {
    static final Displaced NOTHING = new Displaced(null, null);
  }

  /** Reads what is due into the raw table, and reports the deliveries that must stay outside. */
  List<Arrival> read();

  /** The number of a delivery's rows, counted apart from the raw table. */
  long rows(int number);

  /** Whether a delivery's unreadable rows, given those of each delivery, are few enough. */
  default boolean tolerates(Tolerance tolerance, Map<Integer, Long> unreadable, int number) {
    return tolerance.allows(unreadable.getOrDefault(number, 0L), rows(number));
  }

  Conventions conventions();

  /** How a delivery was split, if it was delimited text. */
  default Optional<FieldMap> fieldMap(int number) {
    return Optional.empty();
  }

  /** The columns that the load adds to each row. */
  List<String> bookkeeping();

  /** Sees that unreadable rows have lines and records, and tells whether the raw table changed. */
  boolean describeUnreadable(Settlement settlement);

  /**
   * Decides what gives way to the deliveries, and reports those that should not displace so much.
   *
   * @param sound the arrivals that nothing holds so far
   */
  Displaced displaced(List<Arrival> sound, Settlement settlement);

  /** Stages what the source keeps in tables, and gives the state to publish with the rows. */
  LoadState finish(ColumnMemory columns);

  /** For rows that are taken through again, how their delivery first came. They hold no run. */
  default Optional<Bookkeeping.Receipt> earlier(int number) {
    return Optional.empty();
  }

  /** Why there is no table, when nothing that has columns has ever arrived. */
  Problem nothingYet();

  /** A line for each thing that was passed over. */
  List<String> notes();

  /** How many rows were passed over as rejected. A rejected file is not read, so it has none. */
  default long rejectedRows() {
    return 0;
  }
}
