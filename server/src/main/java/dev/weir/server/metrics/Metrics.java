package dev.weir.server.metrics;

import dev.weir.base.Json;
import dev.weir.base.NodeKind;
import dev.weir.base.NodeStatus;
import dev.weir.cli.view.Words;
import dev.weir.jobs.JobStatus;
import dev.weir.server.Site;
import dev.weir.server.access.Caller;
import dev.weir.server.runs.RunSummary;
import dev.weir.server.state.Fresh;
import io.javalin.config.JavalinConfig;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * {@code /metrics}. The counters are of the lake's runs that have ended since the server started,
 * whichever process made them: were the history counted, each restart would look like a burst.
 */
public final class Metrics {
  private static final Duration[] RUN_BUCKETS =
      Stream.of(1, 5, 15, 60, 300, 900, 3600, 14_400)
          .map(Duration::ofSeconds)
          .toArray(Duration[]::new);
  private static final Duration[] REQUEST_BUCKETS =
      Stream.of(25, 200, 1000, 10_000).map(Duration::ofMillis).toArray(Duration[]::new);
  private static final List<String> ENDINGS = List.of("published", "passed", "held", "failed");

  private final Site site;
  private final Instant start;
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Gauges gauges = new Gauges(registry);
  private final Fresh<String> text = new Fresh<>();

  public Metrics(Site site) {
    this.site = site;
    this.start = site.hosting().clock().instant();
    new JvmMemoryMetrics().bindTo(registry);
    new UptimeMetrics().bindTo(registry);
    site.runs().follow(this::count);
  }

  public void install(JavalinConfig config) {
    config.routes.get(
        "/metrics",
        request ->
            request
                .contentType("text/plain; version=0.0.4; charset=utf-8")
                .result(text.get(() -> scrape(Caller.of(request)))));
    config.requestLogger.http(
        (request, milliseconds) ->
            Timer.builder("weir.http.request")
                .description("The time to answer a request")
                .tags("area", area(request.path()), "status", request.statusCode() / 100 + "xx")
                .serviceLevelObjectives(REQUEST_BUCKETS)
                .register(registry)
                .record(Duration.ofNanos((long) (milliseconds * 1e6))));
  }

  /** A path itself would give a series to every address that a stranger makes up. */
  private static String area(String path) {
    return Stream.of("api", "iceberg", "metrics", "healthz")
        .filter(area -> path.startsWith("/" + area))
        .findFirst()
        .orElse("console");
  }

  private String scrape(Caller caller) {
    List<JobStatus> jobs = site.jobs().list(caller).jobs();
    // A series must be seen at zero for its first rise to count.
    Stream.concat(Stream.of(""), jobs.stream().map(JobStatus::name))
        .forEach(job -> ENDINGS.forEach(status -> runs(job, status)));
    gauges.update(site, caller, jobs);
    return registry.scrape();
  }

  private Counter runs(String job, String status) {
    return Counter.builder("weir.runs")
        .description("Runs that have ended")
        .tags("job_name", job, "status", status)
        .register(registry);
  }

  private void count(RunSummary run) {
    Instant end = run.finishedAt();
    if (Objects.requireNonNullElse(end, run.startedAt()).isBefore(start)) {
      return;
    }
    String job = Objects.requireNonNullElse(run.job(), "");
    runs(job, Words.of(run.status())).increment();
    if (end != null) {
      Timer.builder("weir.run.duration")
          .description("The time from a run's start to its end")
          .tag("job_name", job)
          .serviceLevelObjectives(RUN_BUCKETS)
          .register(registry)
          .record(Duration.between(run.startedAt(), end));
    }
    run.findings()
        .forEach(
            found ->
                add(
                    "weir.findings",
                    "What checks have found",
                    1,
                    "node",
                    found.node(),
                    "severity",
                    Words.of(found.severity())));
    for (RunSummary.Work node : run.nodes()) {
      if (node.kind() != NodeKind.TEST && node.kind() != NodeKind.UNIT_TEST) {
        add(
            "weir.node.seconds",
            "The time spent on building a node",
            node.milliseconds() / 1e3,
            "node",
            node.name());
      }
      if (node.ledger() != null && node.status() == NodeStatus.BUILT && run.commit() != null) {
        Json.MAPPER
            .valueToTree(node.ledger())
            .properties()
            .forEach(
                part ->
                    add(
                        "weir.load.rows",
                        "Where the rows of published loads have gone",
                        part.getValue().asDouble(),
                        "node",
                        node.name(),
                        "fate",
                        part.getKey()));
      }
    }
  }

  private void add(String name, String description, double amount, String... tags) {
    Counter.builder(name).description(description).tags(tags).register(registry).increment(amount);
  }
}
