package dev.weir.lake.jobs;

import java.time.Instant;

/** One job's part of the catalog. The caller provides the transaction of each change. */
public final class StoredJob {
  private final JobRows rows;

  StoredJob(JobRows rows) {
    this.rows = rows;
  }

  public Firings firings() {
    return new Firings(rows);
  }

  public Turns turns() {
    return new Turns(rows);
  }

  public Coverage coverage() {
    return new Coverage(rows);
  }

  public JobState state() {
    return rows
        .list(
            "SELECT * FROM weir_jobs WHERE",
            "",
            row ->
                new JobState(
                    row.getLong("revision"),
                    JobRows.time(row, "first_seen"),
                    JobRows.time(row, "planned_until"),
                    row.getString("seen"),
                    row.getString("last_published"),
                    row.getString("pause"),
                    row.getString("note")))
        .stream()
        .findFirst()
        .orElse(JobState.NEW);
  }

  public void plannedUntil(Instant time, Instant now) {
    rows.change(
        "UPDATE weir_jobs SET planned_until = ?, first_seen = coalesce(first_seen, ?) WHERE",
        time,
        now);
  }

  public void saw(String token) {
    rows.change("UPDATE weir_jobs SET seen = ? WHERE", token);
  }

  public void note(String text) {
    rows.change("UPDATE weir_jobs SET note = ? WHERE", text);
  }

  /** No firing starts until it is resumed, but for one that somebody asks for. */
  public void pause(String sentence) {
    rows.change("UPDATE weir_jobs SET pause = ? WHERE", sentence);
  }

  public void resume() {
    rows.change("UPDATE weir_jobs SET pause = NULL WHERE");
  }
}
