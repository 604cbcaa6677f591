package dev.weir.load;

import dev.weir.base.ErrorCode;
import dev.weir.base.Finding.Delivery;
import dev.weir.base.Problem;
import dev.weir.base.RelationName;
import dev.weir.lake.Relations;
import dev.weir.load.files.FileMemory.Loaded;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Tells from a load's memory what it took in between two states of the lake. */
public final class Deliveries {
  private Deliveries() {}

  /** The files and batches, each as a decision names it. */
  public static List<Delivery> between(Relations earlier, Relations later, RelationName table) {
    LoadState before = LoadState.of(earlier, table);
    LoadState after = LoadState.of(later, table);
    List<Delivery> deliveries = new ArrayList<>();
    Set<List<Object>> known = new HashSet<>();
    before.files().loaded().values().forEach(file -> known.add(arrival(file)));
    after
        .files()
        .loaded()
        .forEach(
            (name, file) -> {
              Loaded old = before.files().loaded().get(name);
              // A file that was only moved, or read again with the others, is no new delivery.
              if (!known.contains(arrival(file))
                  && (old == null || !old.digest().equals(file.digest()))) {
                deliveries.add(new Delivery(name, file.digest()));
              }
            });
    deliveries.addAll(batches(before.feed(), after.feed(), table));
    return deliveries;
  }

  private static List<Object> arrival(Loaded file) {
    return List.of(file.digest(), file.loadedAt());
  }

  private static List<Delivery> batches(FeedMemory before, FeedMemory after, RelationName table) {
    FeedMemory.Taken taken = after.taken();
    if (Objects.equals(before.position(), after.position())
        && Objects.equals(before.whole(), after.whole())
        && Objects.equals(before.taken(), taken)) {
      return List.of();
    }
    if (taken == null || !Objects.equals(taken.after(), before.position())) {
      throw Problem.of(
              ErrorCode.NOT_SUPPORTED,
              "The lake does not tell which batches this run brought to %s, so nothing was undone.",
              table)
          .withHint(
              "Roll back without --reject, and keep those rows out with the load's `where` or a rule.")
          .toException();
    }
    return taken.batches();
  }
}
