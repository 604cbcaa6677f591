package dev.weir.lake.upkeep;

import dev.weir.lake.alerts.AlertStore;
import dev.weir.lake.database.Database;
import dev.weir.lake.database.LongTexts;
import dev.weir.lake.jobs.JobStore;
import dev.weir.lake.logs.RunLogs;
import dev.weir.lake.refs.Commit;
import dev.weir.lake.refs.Line;
import dev.weir.lake.refs.Refs;
import dev.weir.lake.usage.UsageLog;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Takes what is no longer kept out of Weir's own tables. The caller provides the transaction. */
final class Expiry {
  private static final String LIVE_LINES = "(SELECT 0 UNION ALL SELECT line FROM weir_branches)";

  /** The stages that hold the newest unpublished work on some relation of a line that lives. */
  private static final String WANTED_STAGES =
      """
      SELECT max(stage.id) FROM weir_saved_stages AS stage
      JOIN weir_saved_changes AS change ON change.stage_id = stage.id
      WHERE change.adoptable = 1 AND stage.line IN %s GROUP BY stage.line, change.relation_key
      """
          .formatted(LIVE_LINES);

  private static final String LAST_RUNS =
      "SELECT max(position) FROM weir_runs WHERE line IN %s GROUP BY line".formatted(LIVE_LINES);

  private final Database database;
  private final Instant cutoff;
  private final long earliest;
  private final Predicate<String> isRunning;

  private record Run(long position, String id, String status, Instant start, long commit) {}

  /**
   * @param cutoff what had been superseded by then goes
   * @param earliest the moment since which a running command has had the lake open
   * @param isRunning whether the run with an id is still alive
   */
  Expiry(Database database, Instant cutoff, long earliest, Predicate<String> isRunning) {
    this.database = database;
    this.cutoff = cutoff;
    this.earliest = earliest;
    this.isRunning = isRunning;
  }

  Expired run() {
    List<Run> runs =
        database.list(
            "SELECT position, id, status, started_at, commit_id FROM weir_runs ORDER BY position",
            row ->
                new Run(
                    row.getLong(1),
                    row.getString(2),
                    row.getString(3),
                    Instant.parse(row.getString(4)),
                    row.getLong(5)));
    Set<Long> last = numbers(LAST_RUNS);
    List<Run> ended =
        runs.stream()
            .filter(run -> !last.contains(run.position()))
            .filter(run -> !run.status().equals("running") || !isRunning.test(run.id()))
            .toList();
    if (!runs.isEmpty()) {
      new UsageLog(database).expire(runs.get(runs.size() - 1).start());
    }
    long stages = expireStages(ended);
    long commits = expireCommits();
    long records = expireRuns(ended);
    long before = cutoff.equals(Instant.MAX) ? Long.MAX_VALUE : cutoff.toEpochMilli();
    new RunLogs(database).expire(before);
    JobStore.expire(database, before);
    return new Expired(commits, stages, records);
  }

  /** A held run keeps its work for as long as that is the newest, since it awaits an answer. */
  private long expireStages(List<Run> ended) {
    Set<Long> wanted = numbers(WANTED_STAGES);
    Set<Long> filled = numbers("SELECT DISTINCT stage_id FROM weir_saved_changes");
    Map<String, Long> stages = stagesByRun();
    long expired = 0;
    for (Run run : ended) {
      Long stage = stages.get(run.id());
      if (stage == null) {
        continue;
      }
      boolean isOld = !run.start().isAfter(cutoff);
      boolean goes =
          wanted.contains(stage)
              ? isOld && !run.status().equals("held")
              : isOld || filled.contains(stage);
      if (goes) {
        database.execute("DELETE FROM weir_saved_changes WHERE stage_id = ?", stage);
        database.execute("DELETE FROM weir_saved_stages WHERE id = ?", stage);
        database.execute("UPDATE weir_runs SET stage_expired = 1 WHERE id = ?", run.id());
        expired++;
      }
    }
    return expired;
  }

  private long expireCommits() {
    Refs refs = new Refs(database);
    Set<Long> pinned = numbers("SELECT base_commit_id FROM weir_saved_stages");
    refs.tags().forEach(tag -> pinned.add(tag.commit()));
    refs.branches().forEach(branch -> pinned.addAll(List.of(branch.base(), branch.head())));
    pinned.add(refs.head(Line.MAIN));
    List<Commit> commits = refs.commits();
    List<Commit> kept = new ArrayList<>();
    Map<Long, Commit> successors = new HashMap<>();
    for (int index = commits.size() - 1; index >= 0; index--) {
      Commit commit = commits.get(index);
      Commit next = successors.put(commit.line(), commit);
      // After a gap, the commit that ended this one has expired before.
      Commit end = next != null && next.parent() == commit.id() ? next : commit;
      if (pinned.contains(commit.id()) || end.time().isAfter(cutoff) || end.id() > earliest) {
        kept.add(commit);
      } else {
        database.execute("DELETE FROM weir_commits WHERE id = ?", commit.id());
      }
    }
    CommitRows rows = new CommitRows(database);
    Set<CommitRows.Change> needed = rows.neededBy(kept);
    for (CommitRows.Change row : rows.all()) {
      if (!needed.contains(row)) {
        database.execute(
            "DELETE FROM weir_changes WHERE relation_key = ? AND commit_id = ?",
            row.key(),
            row.commit());
      }
    }
    database.execute(
        "DELETE FROM weir_relations WHERE relation_key NOT IN (SELECT relation_key FROM weir_changes)");
    database.execute("DELETE FROM weir_passed_checks WHERE line NOT IN " + LIVE_LINES);
    new LongTexts(database).dropUnused();
    return (long) commits.size() - kept.size();
  }

  /** A run's record stays with its commit, and with its saved work. */
  private long expireRuns(List<Run> ended) {
    Set<Long> commits = numbers("SELECT id FROM weir_commits");
    Set<String> saved = stagesByRun().keySet();
    List<Run> old =
        ended.stream()
            .filter(run -> !run.start().isAfter(cutoff))
            .filter(run -> !commits.contains(run.commit()) && !saved.contains(run.id()))
            .toList();
    old.forEach(run -> database.execute("DELETE FROM weir_runs WHERE id = ?", run.id()));
    AlertStore.expire(database, cutoff);
    return old.size();
  }

  private Map<String, Long> stagesByRun() {
    return database
        .list(
            "SELECT run_id, id FROM weir_saved_stages",
            row -> Map.entry(row.getString(1), row.getLong(2)))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private Set<Long> numbers(String query) {
    return new HashSet<>(database.list(query, row -> row.getLong(1)));
  }
}
