package dev.weir.lake.jobs;

import dev.weir.base.Slot;
import dev.weir.lake.database.Database;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a rollback means for the firings of all jobs. Each firing has its turns: the runs that have
 * published it, rolled it back and brought it back. Undoing an even number of them changes nothing.
 *
 * @param undone the ids of the runs that the rollback undoes
 */
record Reversal(Database database, Set<String> undone, String rollback) {
  /** A firing, or a former one, with the runs that have turned it. */
  private record Turned(JobRows rows, Slot slot, String turns) {}

  void apply() {
    database
        .list(
            "SELECT DISTINCT partial_run FROM weir_firings WHERE partial_run IS NOT NULL",
            row -> row.getString(1))
        .stream()
        .filter(undone::contains)
        .forEach(
            run ->
                database.execute(
                    "UPDATE weir_firings SET partial_run = NULL WHERE partial_run = ?", run));
    List<Turned> firings = turned("weir_firings");
    List<Turned> formers = turned("weir_former_firings");
    for (Turned each : firings) {
      reverse(each.rows, each.slot);
    }
    formers.forEach(this::reverseFormer);
    for (Turned each : Stream.concat(firings.stream(), formers.stream()).toList()) {
      new FormerFirings(each.rows)
          .standing(each.slot).stream()
              .filter(each.slot::overlaps)
              .forEach(new Coverage(each.rows)::add);
    }
  }

  private void reverse(JobRows rows, Slot slot) {
    new Turns(rows).reverse(new Firings(rows).find(slot).orElseThrow(), rollback);
  }

  /** A repetition that found nothing to change rested on the former run, and falls with it. */
  private void reverseFormer(Turned former) {
    former.rows.change(
        """
        UPDATE weir_former_firings SET stands = 1 - stands, turned_by = ?, turns = turns || ' ' || ?
        WHERE starts = ? AND ends = ? AND turns = ? AND
        """,
        rollback,
        rollback,
        former.slot.start(),
        former.slot.end(),
        former.turns);
    former
        .rows
        .list(
            "SELECT starts, ends FROM weir_firings WHERE "
                + Firings.within(former.slot)
                + " AND EXISTS (SELECT 1 FROM weir_runs WHERE id = published_by AND commit_id IS NULL) AND",
            "",
            JobRows::slot,
            former.slot.start(),
            former.slot.end())
        .forEach(slot -> reverse(former.rows, slot));
    List<Slot> published =
        former.rows.list(
            "SELECT starts, ends FROM weir_firings WHERE published_by IS NOT NULL AND ends > starts"
                + " AND starts < ? AND ends > ? AND",
            "ORDER BY starts",
            JobRows::slot,
            former.slot.end(),
            former.slot.start());
    Coverage.gaps(former.slot, published).forEach(new Coverage(former.rows)::remove);
  }

  private List<Turned> turned(String table) {
    return database
        .list(
            "SELECT scope, job, starts, ends, turns FROM "
                + table
                + " WHERE turns <> '' ORDER BY starts, ends",
            row ->
                new Turned(
                    new JobRows(database, row.getString("scope"), row.getString("job")),
                    JobRows.slot(row),
                    row.getString("turns")))
        .stream()
        .filter(
            each -> Stream.of(each.turns.split(" ", -1)).filter(undone::contains).count() % 2 == 1)
        .toList();
  }
}
