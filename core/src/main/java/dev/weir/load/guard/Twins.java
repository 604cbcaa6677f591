package dev.weir.load.guard;

import dev.weir.base.Finding;
import dev.weir.project.loads.Guard;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds lost values in a column that often has nulls, through another that always had just as many,
 * as a latitude and a longitude do.
 */
record Twins(Batch batch, History history, String column) {
  /** Two columns have a null or two alike by luck. */
  private static final int FEWEST_WITH_NULLS = 3;

  private static final int FEWEST_ROWS = 3;

  Optional<Alarm> find() {
    return batch.columns().keySet().stream().flatMap(other -> against(other).stream()).findFirst();
  }

  private Optional<Alarm> against(String other) {
    Share own = nulls(batch, column);
    Share others = nulls(batch, other);
    Share extra = new Share(own.count() - others.count(), own.of());
    if (extra.count() < FEWEST_ROWS || extra.value() < Trait.NULL.margin()) {
      return Optional.empty();
    }
    List<Share> earlier = new ArrayList<>();
    int withNulls = 0;
    for (Batch each : history.batches()) {
      if (teaches(each, column) && teaches(each, other)) {
        Share before = nulls(each, column);
        if (!before.equals(nulls(each, other))) {
          return Optional.empty();
        }
        earlier.add(new Share(0, before.of()));
        withNulls += before.count() > 0 && before.count() < before.of() ? 1 : 0;
      }
    }
    if (earlier.size() < History.FEWEST || withNulls < FEWEST_WITH_NULLS) {
      return Optional.empty();
    }
    return Optional.of(
        new Alarm(
            Guard.NULLS,
            List.of(column),
            extra.chanceOfRise(earlier, Trait.NULL.credit()),
            Finding.Severity.HOLD,
            "has nulls in '%s' in %s of the rows, and in '%s' in %s. Earlier deliveries had just as many in both."
                .formatted(
                    column, Alarm.percent(own.value()), other, Alarm.percent(others.value())),
            rows ->
                "%s is null and %s is not null".formatted(rows.name(column), rows.name(other))));
  }

  private static boolean teaches(Batch any, String name) {
    return any.columns().containsKey(name) && any.teaches(name);
  }

  private static Share nulls(Batch any, String name) {
    return any.column(name).orElseThrow().share(Trait.NULL);
  }
}
