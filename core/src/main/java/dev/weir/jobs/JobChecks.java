package dev.weir.jobs;

import dev.weir.base.ErrorCode;
import dev.weir.base.Slot;
import dev.weir.base.WeirException;
import dev.weir.jinja.Template;
import dev.weir.project.Project;
import dev.weir.project.context.NoWarehouse;
import dev.weir.project.jobs.Job;
import dev.weir.project.jobs.JobFile;
import dev.weir.project.settings.ProjectSettings;
import dev.weir.project.template.Templates;
import dev.weir.project.yaml.Yaml;
import java.time.Instant;

/** Finds the mistakes in jobs that would otherwise show only when they fire. */
public final class JobChecks {
  private JobChecks() {}

  /** Throws the first mistake in the jobs of a project. */
  public static void check(Project project, Instant now) {
    new ProjectVersion(project, "", JobFile.read(project.settings())).check(now);
  }

  /** Refuses a query whose template does not parse, or names a node that there is not. */
  static void checkQuery(Yaml written, Project project) {
    Templates.at(
        written.location(),
        () -> Template.parse(written.text(), Templates.position(written.location())));
    try {
      project.compiler().inline(written.text(), new NoWarehouse());
    } catch (WeirException refused) {
      // Any other fault may come from there being no lake to ask.
      if (refused.problem().code() == ErrorCode.NODE_NOT_FOUND) {
        throw refused.problem().at(written.location()).toException(refused);
      }
    }
  }

  static void checkExports(Job job, ProjectSettings base, Slot slot) {
    if (!job.exports().isEmpty()) {
      ProjectSettings settings = JobVariables.settings(job, slot, base);
      job.exports().forEach(export -> JobExports.check(export, settings));
    }
  }
}
