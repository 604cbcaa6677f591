package dev.weir.load;

import dev.weir.base.Finding;
import dev.weir.base.Ledger;
import dev.weir.base.RelationName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a load went.
 *
 * @param ledger of a held load, the figures that were known when it stopped
 * @param staged the relations to publish together. Those of a held load are only there to be looked
 *     at: they must be neither published nor reused.
 * @param notes a line for each thing that was passed over, such as a rejected file
 * @param filled by column, the nulls that its default has filled
 */
public record LoadOutcome(
    Status status,
    Ledger ledger,
    List<Finding> findings,
    List<RelationName> staged,
    List<String> notes,
    Map<String, Long> filled) {

  /** How a load ended. */
  public enum Status {
    LOADED,
    /** No delivery was due. The load's state may still have been staged. */
    NOTHING_NEW,
    HELD
  }

  public LoadOutcome {
    findings = List.copyOf(findings);
    staged = List.copyOf(staged);
    notes = List.copyOf(notes);
    filled = Collections.unmodifiableMap(new TreeMap<>(filled));
  }
}
