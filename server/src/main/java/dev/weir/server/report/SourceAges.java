package dev.weir.server.report;

import dev.weir.base.WeirException;
import dev.weir.cli.view.Words;
import dev.weir.ops.Inspection;
import dev.weir.ops.SourceFreshness;
import dev.weir.project.manifest.Freshness;
import dev.weir.project.manifest.Source;
import dev.weir.server.catalog.Catalog;
import dev.weir.server.catalog.TableEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Holds sources against their freshness limits. Their rows are read only when they may have
 * changed.
 */
final class SourceAges {
  /** A file or a view changes with no commit that would tell. */
  private static final Duration LOOK_AGAIN = Duration.ofMinutes(5);

  /** After this long, pages go on with the times that were known before. */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private volatile Map<String, Optional<Instant>> known = Map.of();
  private List<Object> lookedAt = List.of();
  private CompletableFuture<Void> looking = CompletableFuture.completedFuture(null);
  private CompletableFuture<Void> waiting = looking;

  /** By the key of each source that has a limit and could be looked at. */
  Map<String, Overview.Age> of(Catalog catalog, Supplier<Inspection> project, Instant now) {
    List<Source> sources =
        catalog.manifest().nodes(Source.class).stream()
            .filter(source -> source.freshness().hasLimit())
            .toList();
    if (sources.isEmpty()) {
      return Map.of();
    }
    List<Optional<TableEntry.Stored>> states =
        sources.stream()
            .map(source -> catalog.find(source.relation().toString()).map(TableEntry::stored))
            .toList();
    long period = now.toEpochMilli() / LOOK_AGAIN.toMillis();
    look(List.of(catalog.manifest(), states, period), project).join();
    Map<String, Optional<Instant>> times = known;
    Map<String, Overview.Age> ages = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Source source : sources) {
      if (times.containsKey(source.id())) {
        ages.put(
            source.relation().toString(), age(source.freshness(), times.get(source.id()), now));
      }
    }
    return ages;
  }

  private static Overview.Age age(Freshness limits, Optional<Instant> newest, Instant now) {
    Freshness.Age limit =
        Stream.concat(limits.warnAfter().stream(), limits.errorAfter().stream())
            .min(Comparator.comparing(Freshness.Age::duration))
            .orElseThrow();
    return new Overview.Age(
        newest.orElse(null),
        Words.count(limit.count(), Words.of(limit.period())),
        newest.map(time -> time.plus(limit.duration()).isBefore(now)).orElse(true));
  }

  /**
   * Begins a look, unless one is under way or nothing has changed. The result ends with patience.
   */
  private synchronized CompletableFuture<Void> look(
      List<Object> state, Supplier<Inspection> project) {
    if (looking.isDone() && !state.equals(lookedAt)) {
      lookedAt = state;
      looking =
          CompletableFuture.runAsync(
              () -> measure(project),
              work -> {
                Thread thread = new Thread(work, "weir-freshness");
                thread.setDaemon(true);
                thread.start();
              });
      waiting = looking.copy().completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }
    return waiting;
  }

  private void measure(Supplier<Inspection> project) {
    try (Inspection inspection = project.get()) {
      Map<String, Optional<Instant>> times = new TreeMap<>();
      SourceFreshness.measure(inspection)
          .forEach(result -> times.put(result.id(), Optional.ofNullable(result.newest())));
      known = times;
    } catch (WeirException unreachable) {
      // The times that were known stand. A page that cannot reach the lake says so itself.
    }
  }
}
