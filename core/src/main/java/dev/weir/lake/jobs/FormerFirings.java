package dev.weir.lake.jobs;

import dev.weir.base.Slot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What a job had published before it was told to run it again. Those rows outlast a rollback of the
 * second run, so their time then counts as published once more.
 */
record FormerFirings(JobRows rows) {
  /** Notes what has been published of a slot that is about to be forgotten. */
  void keep(Slot slot) {
    // A run that changed nothing has left nothing that could outlast another.
    rows.change(
        """
        INSERT INTO weir_former_firings
        SELECT scope, job, starts, ends, turned_by, turns, CASE WHEN published_by IS NULL THEN 0 ELSE 1 END
        FROM weir_firings WHERE turned_by IS NOT NULL AND state <> 'RUNNING' AND %s
          AND NOT EXISTS (SELECT 1 FROM weir_runs WHERE id = turned_by AND commit_id IS NULL) AND
        """
            .formatted(Firings.within(slot)),
        slot.start(),
        slot.end());
    List<Slot> accounted = new ArrayList<>(new Coverage(rows).gaps(slot));
    accounted.addAll(
        rows.list(
            "SELECT starts, ends FROM weir_firings WHERE published_by IS NOT NULL AND "
                + Firings.within(slot)
                + " AND",
            "",
            JobRows::slot,
            slot.start(),
            slot.end()));
    accounted.addAll(standing(slot));
    Collections.sort(accounted);
    // The rest was published as a part of something longer, or by runs that have expired.
    for (Slot rest : Coverage.gaps(slot, accounted)) {
      rows.insert(
          "INSERT INTO weir_former_firings (starts, ends, turned_by, turns, stands, scope, job)"
              + " VALUES (?, ?, '', '', 1, ?, ?)",
          rest.start(),
          rest.end());
    }
  }

  /** Those that touch a slot, and that no rollback has undone. */
  List<Slot> standing(Slot slot) {
    return rows.list(
        "SELECT starts, ends FROM weir_former_firings WHERE stands = 1 AND starts <= ? AND ends >= ? AND",
        "",
        JobRows::slot,
        slot.end(),
        slot.start());
  }
}
