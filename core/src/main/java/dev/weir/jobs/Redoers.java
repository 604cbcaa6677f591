package dev.weir.jobs;

import dev.weir.base.RelationName;
import dev.weir.base.WeirException;
import dev.weir.lake.Lake;
import dev.weir.lake.jobs.Firing;
import dev.weir.lake.jobs.JobStore;
import dev.weir.lake.jobs.StoredJob;
import dev.weir.ops.versions.Rollback;
import dev.weir.project.jobs.Job;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.run.Runner;
import dev.weir.run.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Pauses the jobs that would do again what a rollback undoes. */
public final class Redoers implements Rollback.Guard {
  private final Workspace workspace;

  /** By job, what it writes; empty if the project is too broken to tell. */
  private final Map<String, Optional<Set<RelationName>>> writes = new LinkedHashMap<>();

  private final Set<String> onDemand = new HashSet<>();

  /** Parses the project, so that the rollback's transaction need not. */
  public Redoers(Workspace workspace) {
    this.workspace = workspace;
    ProjectSettings settings = workspace.settings();
    try {
      ProjectVersion version =
          ProjectVersion.read(settings, "", event -> {}, workspace.clock().instant());
      for (Job job : version.jobs()) {
        Footprint footprint =
            version.footprint(job, Slots.sample(job, workspace.clock().instant()));
        writes.put(job.name(), Optional.of(footprint.writes()));
        if (job.when().isOnDemand()) {
          onDemand.add(job.name());
        }
      }
    } catch (WeirException broken) {
      settings.jobs().forEach(job -> writes.put(job.require("name").text(), Optional.empty()));
    }
  }

  @Override
  public List<String> pause(Lake lake, Set<RelationName> undone, String run) {
    JobStore store = lake.jobs(Runner.owner(workspace.settings()));
    List<String> paused = new ArrayList<>();
    writes.forEach(
        (name, written) -> {
          StoredJob stored = store.job(name);
          List<Firing> open = stored.firings().open();
          if (written.filter(tables -> Collections.disjoint(tables, undone)).isPresent()
              || (onDemand.contains(name) && open.isEmpty())) {
            return;
          }
          stored.pause(
              "Paused by %s's rollback of run %s, which it would redo."
                  .formatted(workspace.user(), run));
          stored.saw("");
          stored.turns().withdrawRequests();
          open.stream()
              .filter(
                  firing -> firing.state() == Firing.State.RUNNING && firing.publishedBy() == null)
              .forEach(stored.turns()::release);
          paused.add(name);
        });
    return paused;
  }
}
