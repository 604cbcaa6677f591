package dev.weir.plan;

import dev.weir.base.NodeKind;
import dev.weir.engine.Shortcuts;
import dev.weir.project.manifest.ResourceType;
import dev.weir.project.select.Selector;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a run is asked to do.
 *
 * @param resourceTypes the types of node that are kept of the selection
 * @param threads how many nodes may run at once; null leaves it to the profile
 * @param arguments the command line that would repeat the run
 * @param done the ids of nodes to leave out, because the run that this one retries published them
 */
public record RunRequest(
    Command command,
    Selector selector,
    Set<ResourceType> resourceTypes,
    @Nullable Integer threads,
    Set<Option> options,
    List<String> arguments,
    Set<String> done) {
  public RunRequest {
    resourceTypes = Set.copyOf(resourceTypes);
    done = Set.copyOf(done);
    options = Set.copyOf(options);
    arguments = List.copyOf(arguments);
  }

  /** The ways in which a run may depart from the defaults. */
  public enum Option {
    /** Runs no tests. */
    NO_CHECKS,
    /** Computes every node and test, whether or not anything has changed. */
    NO_REUSE,
    /** Publishes the nodes that passed, if their ancestors did, and holds the rest. */
    PUBLISH_PASSED,
    /** Starts no further node once one is held or has failed. */
    FAIL_FAST,
    /** A check that would only warn holds the run. */
    WARN_ERROR,
    /** Loads take their quarantined rows through again, and read nothing new. */
    REPLAY,
    /** Loads start over from what their sources now hold. */
    RELOAD,
    /** A reload goes ahead although it loses rows. */
    ACCEPT_LOSS,
    /**
     * Drops each model and each test's stored failures before building them. The new Iceberg tables
     * and views have none of the old ones' columns and queries in their metadata.
     */
    ANEW,
    /** Another run follows if this one fails, so nobody is alerted to that. */
    RETRIED
  }

  public RunRequest with(Option option) {
    Set<Option> more = EnumSet.of(option);
    more.addAll(options);
    return new RunRequest(command, selector, resourceTypes, threads, more, arguments, done);
  }

  /** The same request, to be repeated by another command line. */
  public RunRequest recordedAs(List<String> words) {
    return new RunRequest(command, selector, resourceTypes, threads, options, words, done);
  }

  /** Whether it builds models, and names none to take or to leave out. */
  public boolean buildsAllModels() {
    return command.takes(NodeKind.MODEL)
        && resourceTypes.contains(ResourceType.MODEL)
        && selector.select().isEmpty()
        && selector.exclude().isEmpty()
        && selector.name().isEmpty();
  }

  public Shortcuts shortcuts() {
    return has(Option.NO_REUSE) ? Shortcuts.OFF : Shortcuts.TAKEN;
  }

  public boolean has(Option option) {
    return options.contains(option);
  }
}
