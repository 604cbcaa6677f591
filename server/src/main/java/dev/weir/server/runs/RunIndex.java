package dev.weir.server.runs;

import dev.weir.base.ErrorCode;
import dev.weir.base.NodeResult;
import dev.weir.base.NodeStatus;
import dev.weir.base.Problem;
import dev.weir.base.RunRecord;
import dev.weir.base.RunStatus;
import dev.weir.lake.RunHistory;
import dev.weir.lake.logs.LogEntry;
import dev.weir.server.access.Caller;
import dev.weir.server.privacy.Privacy;
import dev.weir.server.privacy.Veil;
import dev.weir.server.state.Fresh;
import dev.weir.server.state.Memo;
import dev.weir.server.state.Reading;
import dev.weir.server.state.SharedLake;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The history of runs in memory. The record of a run that has ended is unpacked once. */
public final class RunIndex {
  /** A run is stored as published by its commit, and once more when all else is done. */
  private static final Duration LAST_WORDS = Duration.ofMinutes(10);

  /** For so many runs of each job every node is kept, which is more than a chart shows. */
  private static final int DETAILED_RUNS = 200;

  private static final int NODE_SETS_KEPT = 1000;
  private static final int BATCH = 100;

  private final SharedLake lake;
  private final Privacy privacy;
  private final Clock clock;
  private final Fresh<Snapshot> fresh = new Fresh<>();

  // Only the thread that is refreshing uses these.
  private final Map<String, RunSummary> summaries = new HashMap<>();
  private final Set<String> unsettled = new LinkedHashSet<>();
  private final Map<String, Standing> standings = new TreeMap<>();
  private final List<Consumer<RunSummary>> followers = new CopyOnWriteArrayList<>();
  private final Map<String, Deque<String>> detailedByJob = new HashMap<>();
  private final Memo<Set<String>, Set<String>> nodeSets = new Memo<>(NODE_SETS_KEPT);
  private List<String> ids = List.of();
  private String listed = "";
  private int erasures;
  private Snapshot snapshot = new Snapshot(0, List.of(), Map.of());

  /** A node's newest result that is not a skip. It may quote data: show it through a veil. */
  public record Standing(String runId, NodeResult result) {}

  private record Snapshot(long stamp, List<RunSummary> runs, Map<String, Standing> standings) {}

  public RunIndex(SharedLake lake, Privacy privacy, Clock clock) {
    this.lake = lake;
    this.privacy = privacy;
    this.clock = clock;
  }

  /** Newest first. */
  public List<RunSummary> all() {
    return current().runs();
  }

  /** By node id, tests included. */
  public Map<String, Standing> latest() {
    return current().standings();
  }

  /** Equal until a run begins, ends or expires. */
  public long stamp() {
    return current().stamp();
  }

  /** Tells a follower of each run once, when it is first seen to have ended. */
  public void follow(Consumer<RunSummary> follower) {
    followers.add(follower);
  }

  public RunPage page(RunFilter filter) {
    List<RunSummary> runs = all();
    int start = 0;
    if (filter.before() != null) {
      start = runs.stream().map(RunSummary::id).toList().indexOf(filter.before()) + 1;
      if (start == 0) {
        throw Problem.of(ErrorCode.RUN_NOT_FOUND, "This lake has no run '%s'.", filter.before())
            .withHint("It may have expired. Begin again with the first page.")
            .toException();
      }
    }
    List<RunSummary> found =
        runs.subList(start, runs.size()).stream()
            .filter(filter::matches)
            .limit(filter.limit() + 1L)
            .toList();
    return found.size() > filter.limit()
        ? new RunPage(found.subList(0, filter.limit()), found.get(filter.limit() - 1).id())
        : new RunPage(found, null);
  }

  /** A run's whole record, as the caller may see it. */
  public RunRecord find(Caller caller, String idOrLast) {
    RunRecord run = lake.read(reading -> reading.lake().history().require(idOrLast));
    return privacy.veil(caller).run(run);
  }

  /**
   * A run's log. A template may have logged anything, so a viewer gets none of its remarks.
   *
   * @param run as {@link #find} gives it to the same caller
   */
  public List<LogEntry> log(Caller caller, RunRecord run) {
    Veil veil = privacy.veil(caller);
    return lake.read(
        reading -> reading.lake().logs().entries(run, remark -> veil.text(null, remark)));
  }

  private Snapshot current() {
    return fresh.get(() -> lake.read(this::refresh));
  }

  private Snapshot refresh(Reading reading) {
    RunHistory history = reading.lake().history();
    boolean changed = false;
    for (String id : List.copyOf(unsettled)) {
      changed |= history.find(id).map(run -> note(history, run)).orElse(false);
    }
    if (!reading.runs().equals(listed) || reading.stamp().erasures() != erasures) {
      relist(reading);
      changed = true;
    }
    if (changed) {
      snapshot =
          new Snapshot(
              snapshot.stamp() + 1,
              ids.stream().map(summaries::get).filter(Objects::nonNull).toList(),
              Collections.unmodifiableMap(new TreeMap<>(standings)));
    }
    return snapshot;
  }

  private void relist(Reading reading) {
    RunHistory history = reading.lake().history();
    ids = history.ids();
    Set<String> kept = new HashSet<>(ids);
    summaries.keySet().retainAll(kept);
    unsettled.retainAll(kept);
    standings.values().removeIf(standing -> !kept.contains(standing.runId()));
    if (reading.stamp().erasures() != erasures) {
      // An erasure rewrites the messages that quoted the person.
      Set<String> quoting =
          standings.values().stream().map(Standing::runId).collect(Collectors.toSet());
      quoting.forEach(id -> history.find(id).ifPresent(this::noteStandings));
    }
    List<String> unread = ids.stream().filter(id -> !summaries.containsKey(id)).toList();
    for (int end = unread.size(); end > 0; end -= BATCH) {
      history
          .findAll(unread.subList(Math.max(0, end - BATCH), end))
          .forEach(run -> note(history, run));
    }
    listed = reading.runs();
    erasures = reading.stamp().erasures();
  }

  /** Whether the run's summary has changed. */
  private boolean note(RunHistory history, RunRecord read) {
    RunRecord run = read;
    String id = run.id();
    Instant end = run.finishedAt();
    boolean recent = end != null && end.plus(LAST_WORDS).isAfter(clock.instant());
    boolean going = run.status() == RunStatus.RUNNING || (recent && history.isRunning(id));
    if (!going && recent) {
      run = history.find(id).orElse(run);
    }
    RunSummary summary = RunSummary.of(run, names -> nodeSets.get(names, () -> names));
    boolean changed = !summary.equals(summaries.put(id, summary));
    noteStandings(run);
    if (going) {
      unsettled.add(id);
    } else {
      unsettled.remove(id);
      followers.forEach(follower -> follower.accept(summary));
      thinOldest(summary);
    }
    return changed;
  }

  private void thinOldest(RunSummary ended) {
    Deque<String> detailed =
        detailedByJob.computeIfAbsent(
            Objects.requireNonNullElse(ended.job(), ""), any -> new ArrayDeque<>());
    detailed.add(ended.id());
    if (detailed.size() > DETAILED_RUNS) {
      summaries.computeIfPresent(detailed.remove(), (id, oldest) -> oldest.thinned());
    }
  }

  private void noteStandings(RunRecord run) {
    for (NodeResult node : run.nodes()) {
      if (node.status() != NodeStatus.SKIPPED) {
        standings.merge(
            node.id(),
            new Standing(run.id(), node),
            (known, other) -> known.result().startedAt().isAfter(node.startedAt()) ? known : other);
      }
    }
  }
}
