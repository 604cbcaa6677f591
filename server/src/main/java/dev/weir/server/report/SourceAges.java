package dev.weir.server.report;

import dev.weir.base.WeirException;
import dev.weir.cli.view.Words;
import dev.weir.ops.SourceFreshness;
import dev.weir.project.manifest.Freshness;
import dev.weir.project.manifest.Source;
import dev.weir.run.Workspace;
import dev.weir.server.catalog.Catalog;
import dev.weir.server.catalog.TableEntry;
import dev.weir.server.state.Memo;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Holds sources against their freshness limits. Their rows are read only when they may have
 * changed.
 */
final class SourceAges {
  /** A file or a view changes with no commit that would tell. */
  private static final Duration LOOK_AGAIN = Duration.ofMinutes(5);

  private final Memo<List<Object>, Map<String, Optional<Instant>>> newest = new Memo<>();

  /** By the key of each source that has a limit and could be looked at. */
  Map<String, Overview.Age> of(Catalog catalog, Supplier<Workspace> workspace, Instant now) {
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
    Map<String, Optional<Instant>> times =
        newest.get(List.of(catalog.manifest(), states, period), () -> measure(workspace));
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

  private static Map<String, Optional<Instant>> measure(Supplier<Workspace> workspace) {
    Map<String, Optional<Instant>> times = new TreeMap<>();
    try {
      SourceFreshness.measure(workspace.get())
          .forEach(result -> times.put(result.id(), Optional.ofNullable(result.newest())));
    } catch (WeirException brokenEdit) {
      // Every page says that the project does not parse, and the rest of the overview still holds.
    }
    return times;
  }
}
