package dev.weir.project.jobs;

import dev.weir.base.Age;
import dev.weir.base.EngineKind;
import dev.weir.base.Location;
import dev.weir.project.select.Selector;
import dev.weir.project.yaml.Yaml;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One entry under {@code jobs}, as it is for the target.
 *
 * @param vars not rendered, since they may use a firing's own variables
 * @param retries how often a firing that failed is tried again
 * @param timeout for one attempt, with its exports
 * @param sla within which a firing that is due should be published
 * @param exports not rendered
 */
public record Job(
    String name,
    String description,
    Location location,
    Selector selector,
    Yaml vars,
    Publishing publish,
    boolean fullRefresh,
    Optional<Integer> threads,
    Optional<EngineKind> engine,
    Trigger when,
    int retries,
    Duration retryDelay,
    Optional<Age> timeout,
    Optional<Age> sla,
    List<Yaml> exports) {

  /** How the names of the jobs begin that stand for a backfill of a selection. */
  public static final String NAMELESS = "backfill:";

  /** As {@code --publish}. */
  public enum Publishing {
    ALL,
    PASSED
  }

  /** A job that weir.yml does not have. The command line says what it builds. */
  public static Job nameless(String name, ZoneId zone) {
    Location place = Location.of("--job");
    return new Job(
        name,
        "",
        place,
        new Selector(List.of(), List.of(), Optional.empty(), Optional.empty()),
        Yaml.of("vars", null, place),
        Publishing.ALL,
        false,
        Optional.empty(),
        Optional.empty(),
        Trigger.onDemand(zone),
        0,
        Duration.ZERO,
        Optional.empty(),
        Optional.empty(),
        List.of());
  }

  /** The same job for somebody who waits to see how one attempt ends. */
  public Job withoutRetries() {
    return new Job(
        name,
        description,
        location,
        selector,
        vars,
        publish,
        fullRefresh,
        threads,
        engine,
        when,
        0,
        retryDelay,
        timeout,
        sla,
        exports);
  }

  public ZoneId zone() {
    return when.zone();
  }

  /** By when a firing that is due at a time has to be published, if the job has an SLA. */
  public @Nullable Instant deadline(Instant due) {
    return sla.map(within -> within.after(due)).orElse(null);
  }
}
