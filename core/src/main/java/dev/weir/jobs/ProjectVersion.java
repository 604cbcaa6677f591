package dev.weir.jobs;

import dev.weir.base.Event;
import dev.weir.base.Slot;
import dev.weir.project.Project;
import dev.weir.project.jobs.Job;
import dev.weir.project.jobs.JobFile;
import dev.weir.project.settings.ProjectSettings;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * The project and its jobs as some files had them.
 *
 * @param digest of the content of those files
 */
record ProjectVersion(Project project, String digest, List<Job> jobs) {
  /** Throws the first mistake in the project or its jobs. */
  static ProjectVersion read(
      ProjectSettings settings, String digest, Event.Listener listener, Instant now) {
    List<Job> jobs = JobFile.read(settings);
    ProjectVersion version = new ProjectVersion(Project.parse(settings, listener), digest, jobs);
    version.check(now);
    return version;
  }

  ProjectSettings settings() {
    return project.settings();
  }

  /** Parses the project again, with the variables of a firing. */
  Footprint footprint(Job job, Slot slot) {
    return Footprint.of(
        job,
        Project.parse(JobVariables.settings(job, slot, settings()), event -> {}),
        jobs.stream().map(Job::name).toList());
  }

  void check(Instant now) {
    for (Job job : jobs) {
      Slot slot = Slots.sample(job, now);
      // A firing's variables can only matter to the graph where the project has a use for them.
      Footprint footprint =
          job.vars().entries().isEmpty() && project.manifest().inventory().unboundLoads().isEmpty()
              ? Footprint.of(job, project, jobs.stream().map(Job::name).toList())
              : footprint(job, slot);
      JobChecks.checkExports(job, settings(), slot);
      Stream.concat(
              job.when().condition().stream(),
              job.exports().stream().map(export -> export.require("from")))
          .forEach(query -> JobChecks.checkQuery(query, footprint.project()));
    }
  }
}
