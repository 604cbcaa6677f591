package dev.weir.jobs;

import dev.weir.project.Project;
import dev.weir.project.jobs.Job;
import dev.weir.project.jobs.JobFile;
import dev.weir.project.settings.ProjectSettings;
import java.time.Instant;

/** Finds the mistakes in jobs that would otherwise show only when they fire. */
public final class JobChecks {
  private JobChecks() {}

  /** Throws the first mistake in the jobs of a project. */
  public static void check(Project project, Instant now) {
    new ProjectVersion(project, "", JobFile.read(project.settings())).check(now);
  }

  static void checkExports(Job job, ProjectSettings base, Instant now) {
    if (!job.exports().isEmpty()) {
      ProjectSettings settings = JobVariables.settings(job, Slots.usual(job, now), base);
      job.exports().forEach(export -> JobExports.check(export, settings));
    }
  }
}
