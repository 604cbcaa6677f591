package dev.weir.server.metrics;

import dev.weir.base.RunStatus;
import dev.weir.cli.view.Words;
import dev.weir.jobs.JobStatus;
import dev.weir.ops.alert.AlertDesk;
import dev.weir.server.Site;
import dev.weir.server.access.Caller;
import dev.weir.server.catalog.TableEntry;
import dev.weir.server.report.Health;
import dev.weir.server.report.Overview;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How things stand, from the same reports as the console shows. Not thread-safe. */
final class Gauges {
  private final MeterRegistry registry;
  private final Map<String, Family> families = new HashMap<>();

  /**
   * The series of one name. Each reads its value from the map, so a new value registers nothing.
   */
  private record Family(MultiGauge gauge, Map<Tags, Double> values) {}

  Gauges(MeterRegistry registry) {
    this.registry = registry;
  }

  void update(Site site, Caller caller, List<JobStatus> jobs) {
    Overview overview = site.reports().overview(caller);
    set(
        "weir.project.broken",
        "Whether the latest edit does not parse",
        Map.of(Tags.empty(), truth(site.projects().problem().isPresent())));
    set(
        "weir.runs.running",
        "Runs that are under way",
        Map.of(Tags.empty(), (double) overview.running().size()));
    setAll(
        "weir.runs.open",
        "Held and failed runs that nothing has settled",
        List.of(RunStatus.HELD, RunStatus.FAILED),
        status -> Tags.of("status", Words.of(status)),
        status ->
            (double)
                overview.troubles().stream().filter(open -> open.run().status() == status).count());
    tables(overview);
    jobs(jobs);
    AlertDesk.Status alerts = site.alerts().status(caller, 0);
    set(
        "weir.alerts.open",
        "Trouble that has been told of and has not ended",
        Map.of(Tags.empty(), (double) alerts.open().size()));
    set(
        "weir.outbox.messages",
        "Alerts that wait for delivery, or were given up",
        Map.of(
            Tags.of("state", "pending"),
            (double) alerts.pending(),
            Tags.of("state", "failed"),
            (double) alerts.failed()));
  }

  private void tables(Overview overview) {
    setAll(
        "weir.tables",
        "Tables and views in each state",
        List.of(Health.State.values()),
        state -> Tags.of("state", Words.of(state)),
        state -> (double) overview.in(state).size());
    List<TableEntry> tables =
        overview.catalog().entries().stream()
            .filter(table -> table.stored() != null && table.stored().isTable())
            .toList();
    Function<TableEntry, Tags> name = table -> Tags.of("table", table.key());
    setAll("weir.table.rows", "The rows of a table", tables, name, table -> number(table.rows()));
    setAll(
        "weir.table.changed.timestamp.seconds",
        "When a table last changed",
        tables,
        name,
        table -> seconds(table.changedAt()));
    setAll(
        "weir.table.quarantined.rows",
        "The rows in a table's quarantine",
        tables,
        name,
        table -> table.quarantined() == 0 ? null : number(table.quarantined()));
    Set<Map.Entry<String, Overview.Age>> sources = overview.ages().entrySet();
    setAll(
        "weir.source.newest.timestamp.seconds",
        "The time of a source's newest row",
        sources,
        source -> Tags.of("table", source.getKey()),
        source -> seconds(source.getValue().newest()));
    setAll(
        "weir.source.stale",
        "Whether a source is past its freshness limit",
        sources,
        source -> Tags.of("table", source.getKey()),
        source -> truth(source.getValue().isOver()));
  }

  private void jobs(List<JobStatus> jobs) {
    Map<Tags, Double> states = new HashMap<>();
    for (JobStatus job : jobs) {
      for (JobStatus.State state : JobStatus.State.values()) {
        states.put(
            Tags.of("job_name", job.name(), "state", Words.of(state)), truth(job.state() == state));
      }
    }
    set("weir.job.state", "1 for the state that a job is in", states);
    Function<JobStatus, Tags> name = job -> Tags.of("job_name", job.name());
    setAll(
        "weir.job.open.firings",
        "Firings that are running, waiting, held or failed",
        jobs,
        name,
        job -> (double) job.open());
    setAll(
        "weir.job.next.timestamp.seconds",
        "When a job is next due",
        jobs,
        name,
        job -> seconds(job.next()));
    setAll(
        "weir.job.sla.overdue.firings",
        "Open firings that have missed the SLA",
        jobs,
        name,
        job -> job.sla() == null ? null : number(job.sla().overdue()));
    setAll(
        "weir.job.sla.ratio",
        "The share of firings that have met the SLA",
        jobs,
        name,
        job -> job.sla() == null ? null : job.sla().share());
  }

  /** A subject with no value has no series. */
  private <T> void setAll(
      String name,
      String description,
      Collection<T> subjects,
      Function<T, Tags> tags,
      Measure<T> measure) {
    Map<Tags, Double> values = new HashMap<>();
    for (T subject : subjects) {
      Double value = measure.of(subject);
      if (value != null) {
        values.put(tags.apply(subject), value);
      }
    }
    set(name, description, values);
  }

  private interface Measure<T> {
    @Nullable Double of(T subject);
  }

  private void set(String name, String description, Map<Tags, Double> values) {
    Family family =
        families.computeIfAbsent(
            name,
            any ->
                new Family(
                    MultiGauge.builder(name).description(description).register(registry),
                    new HashMap<>()));
    boolean sameSeries = family.values().keySet().equals(values.keySet());
    family.values().clear();
    family.values().putAll(values);
    if (!sameSeries) {
      family
          .gauge()
          .register(
              values.keySet().stream()
                  .map(
                      tags ->
                          MultiGauge.Row.of(
                              tags, () -> family.values().getOrDefault(tags, Double.NaN)))
                  .toList());
    }
  }

  private static double truth(boolean holds) {
    return holds ? 1 : 0;
  }

  private static @Nullable Double number(@Nullable Long count) {
    return count == null ? null : count.doubleValue();
  }

  private static @Nullable Double seconds(@Nullable Instant time) {
    return time == null ? null : time.toEpochMilli() / 1e3;
  }
}
